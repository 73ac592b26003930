//! The part of the GM's page for making and restoring backups.

use maud::{Markup, html};

use crate::app::{
    kept_backups::{DAYS_KEPT, KeptBackup, Occasion},
    store::LARGEST_BACKUP,
    web::{
        pages::parts::{Notice, button, sentence},
        request::Call,
    },
};

/// `before` names the kept backup of what the restore replaced.
pub(super) fn restored(before: &str) -> Notice {
    Notice::removed("Restored. What was here before is kept, in the list of backups.", format!("restore|{before}"))
}

pub(super) fn section(call: &Call) -> Markup {
    let kept = call.visit.app.kept_backups();
    html! {
        section #backup.card.stack {
            h2 { "Backups" }
            (troubles(call))
            p {
                "One file holds every campaign, with its characters, scenes, pictures, tables and journal, and the "
                "packs. They live in "
                code { (call.visit.app.options.data.display()) } "."
            }
            div { a.button.primary href="/backup" download { "Download a backup" } }
            form #upload.row.fields method="post" action="/backup" data-largest=(LARGEST_BACKUP) {
                label { "A backup to restore" input type="file" name="backup" required; }
                button data-confirm="Replace everything here with this backup?" { "Restore it" }
            }
            h3 { "Kept on this computer" }
            p.soft {
                "One is made by itself for each of the last " (DAYS_KEPT) " days of use, and one before every restore. "
                "They would be lost with this computer, so download one now and then."
                @if kept.is_empty() { " There is none yet." }
            }
            form #kept method="post" {
                ul.list {
                    @for backup in &kept { (row(backup)) }
                }
            }
        }
    }
}

/// Whatever keeps the backups from holding everything.
fn troubles(call: &Call) -> Markup {
    let app = &call.visit.app;
    html! {
        @if app.store.is_damaged() {
            form #damage.card.alert.stack.tight method="post" {
                p {
                    "Because of the damage, no automatic backup is being made. "
                    "Restore one below, or go on without whatever is missing."
                }
                div { (button("accept-damage", "Go on with what is here")) }
            }
        } @else if let Some(fault) = app.backup_fault() {
            p.card.alert { "The last automatic backup failed, and will be tried again. " (sentence(fault)) }
        }
        @for pack in app.packs() {
            @if let Err(cause) = pack.bytes() {
                p.card.alert { "No backup holds the pack " (pack.name) ", since it cannot be read: " (cause) "." }
            }
        }
    }
}

fn row(backup: &KeptBackup) -> Markup {
    let when = backup.made.strftime("%A %-d %B %Y, %H:%M:%S");
    let occasion = match backup.occasion {
        Occasion::Day(_) => "The day's last backup",
        Occasion::BeforeRestore => "What a restore replaced",
        Occasion::BeforeDamage => "The last before the database was damaged",
    };
    html! {
        li.offer id={ "kept-" (backup.name) } {
            div { b { (when) } small { (occasion) } }
            button name="do" value={ "restore|" (backup.name) } aria-label={ "Restore the backup of " (when) }
                data-confirm={ "Replace everything here with the backup of " (when) "?" }
            {
                "Restore"
            }
        }
    }
}
