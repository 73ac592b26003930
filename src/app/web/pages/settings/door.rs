//! The part of the GM's page that lets players in, invites them, and stops the program.

use axum::response::Response;
use maud::{Markup, html};

use super::{players, qr::qr_code};
use crate::app::{
    Result,
    store::KeyRole,
    web::{
        pages::parts::{Notice, asks_first, button, last_page, primary, select},
        request::Call,
        services::{
            Reach,
            addresses::{Address, Way},
        },
    },
};

pub(super) fn open(call: &Call) -> Result<Notice> {
    call.visit.set_reach(Reach::Network)?;
    Ok(Notice::text("Players can join now. If this computer asks whether to allow it, say yes."))
}

pub(super) fn shut(call: &Call) -> Result<Notice> {
    call.visit.set_reach(Reach::ThisComputer)?;
    Ok(Notice::removed("Only this computer can reach the game now.", "let-in"))
}

pub(super) fn quit(call: &Call) -> Result<Response> {
    call.visit.quit()?;
    Ok(last_page("Novus has stopped", "Everything is saved. You can close this tab."))
}

pub(super) fn quit_button() -> Markup {
    html! {
        form #quit method="post" {
            (asks_first("quit", "Quit Novus", "Stop Novus, for the players too? Everything is saved."))
        }
    }
}

/// The address that the GM has picked for the codes, or else the best.
pub(super) fn chosen_address(call: &Call) -> Option<Address> {
    let addresses = call.visit.app.addresses();
    addresses.iter().find(|it| it.origin == call.query.get("address")).or(addresses.first()).cloned()
}

pub(super) fn section(call: &Call) -> Markup {
    let key = call.visit.campaign_keys().into_iter().find(|key| key.role == KeyRole::Invitation);
    let replace =
        html! { @if let Some(key) = key { (button(format!("revoke|{}", key.id), "Replace the invitation")) } };
    html! {
        section #players.card.stack {
            h2 { "Players" }
            @if call.visit.app.door.is_open() {
                // Side by side, a player who joins does not move the code that the next one is scanning.
                div.split { (players::section(call)) (invitation(call)) }
                form #door.row method="post" { (button("shut-out", "Stop letting players in")) (replace) }
            } @else {
                @let has_players = !call.visit.players().is_empty();
                p { "Only this computer can reach the game. Let players in, and they can join on their phones." }
                // A link that has got out can be revoked without first letting its holder in.
                @if has_players { (players::section(call)) }
                form #door.row method="post" { (primary("let-in", "Let players in")) @if has_players { (replace) } }
            }
        }
    }
}

fn invitation(call: &Call) -> Markup {
    let Some(address) = chosen_address(call) else { return no_network(call, "is not") };
    let is_only_virtual = call.visit.app.addresses().iter().all(|it| it.way == Way::Virtual);
    let link = call.visit.app.invitation(&address.origin, call.visit.campaign.id());
    html! {
        div #inviting.stack.tight {
            @if is_only_virtual { (no_network(call, "does not seem to be")) }
            (qr_code(&link, "The invitation as a QR code"))
            p { (who_can_use(address.way)) " scan the code, or open:" }
            code #invitation { (link) }
            (address_picker(call, &address))
            details #no-way-in {
                summary { "A phone cannot open it" }
                ul {
                    li { "Check that it is on the same Wi-Fi as this computer, and not on a guest network." }
                    li { "Let Novus through this computer's firewall. On Windows, call the network private." }
                    li { "Switch off any VPN, on the phone and here." }
                    li { "Cafés and hotels often keep devices apart. Put everyone on one phone's hotspot." }
                }
            }
            @if !address.origin.starts_with("https:") {
                p.soft { "Nothing that Novus sends is encrypted, so use it on a network that you trust." }
            }
        }
    }
}

fn no_network(call: &Call, is_not: &str) -> Markup {
    html! {
        p #no-network.card.alert {
            "This computer " (is_not) " on a network that a phone could reach. Join the players' Wi-Fi, or a phone's "
            "hotspot, and then " a href=(call.link("/settings")) { "look again" } "."
        }
    }
}

fn who_can_use(way: Way) -> &'static str {
    match way {
        Way::Public => "Players",
        Way::Vpn => "Only players who are on the same VPN can",
        Way::WiFi | Way::Local | Way::Other | Way::Name | Way::Virtual => "Players on this network",
    }
}

fn address_picker(call: &Call, chosen: &Address) -> Markup {
    let addresses = call.visit.app.addresses();
    let option = |address: &Address| {
        let kind = match address.way {
            Way::Public => "Public",
            Way::WiFi => "Wi-Fi",
            Way::Local | Way::Other => "Network",
            Way::Virtual => "Virtual",
            Way::Name => "By name",
            Way::Vpn => "VPN",
        };
        let host = address.origin.split_once("://").map_or("", |(_, host)| host);
        (address.origin.clone(), format!("{kind}: {host}"))
    };
    html! {
        @if addresses.len() > 1 {
            form #address data-auto {
                (select("Address of this computer", "address", addresses.iter().map(option), &chosen.origin))
            }
        }
    }
}
