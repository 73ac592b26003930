//! The addresses by which other devices can reach this computer. They are read afresh each time, since a laptop moves.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::Interface;

use super::app::App;

/// How a word starts in the names that Windows, macOS and Linux give to adapters. The first kind to fit is taken.
const NAMES: [(Way, &[&str]); 4] = [
    (Way::Vpn, &["tun", "utun", "tap", "wg", "wireguard", "tailscale", "zerotier", "zt", "nordlynx", "hamachi", "ppp"]),
    (Way::Virtual, &["virtual", "vmware", "vmnet", "vbox", "veth", "docker", "virbr", "br-", "bridge", "lxc", "lxd"]),
    (Way::WiFi, &["wi-fi", "wifi", "wl", "wireless"]),
    (Way::Local, &["en", "eth"]),
];

/// The likeliest to reach a phone at the table comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// Given with `--public-url`.
    Public,
    WiFi,
    /// A cable, or on a Mac the Wi-Fi too, since their names are alike there.
    Local,
    Other,
    /// The computer's name, which stays the same when its address changes.
    Name,
    Vpn,
    /// It most often leads only to virtual machines, but a computer that has those may be on its network by one.
    Virtual,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    pub way: Way,
    /// Such as `http://192.168.1.20:7210`.
    pub origin: String,
}

impl App {
    /// The best comes first. There are none if the computer is on no network.
    pub fn addresses(&self) -> Vec<Address> {
        let public = self.options.public_url.clone().map(|origin| Address { way: Way::Public, origin });
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let name = gethostname::gethostname();
        public.into_iter().chain(ranked(&interfaces, &name.to_string_lossy(), self.port)).collect()
    }

    /// Where the GM's own browser finds the server.
    pub fn own_origin(&self) -> String {
        format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.port)
    }

    /// The best address, or with no network the one that works on this computer.
    pub fn usual_origin(&self) -> String {
        self.addresses().into_iter().next().map_or_else(|| self.own_origin(), |address| address.origin)
    }
}

fn ranked(interfaces: &[Interface], computer_name: &str, port: u16) -> Vec<Address> {
    let is_usable = |it: &&Interface| it.is_oper_up() && !it.is_loopback() && !it.is_link_local();
    let mut found: Vec<(Way, IpAddr)> = interfaces.iter().filter(is_usable).map(|it| (way_of(it), it.ip())).collect();
    // A computer that is the first of its network is most often the host of a virtual one.
    let is_first_of_network = |ip: IpAddr| matches!(ip, IpAddr::V4(ip) if ip.octets()[3] == 1);
    found.sort_by_key(|&(way, ip)| (way, ip.is_ipv6(), is_first_of_network(ip)));
    // An adapter has several IPv6 addresses, and any will do.
    found.dedup_by(|one, other| one.0 == other.0 && one.1.is_ipv6() && other.1.is_ipv6());

    let numbered = |&(way, ip)| Address { way, origin: format!("http://{}", SocketAddr::new(ip, port)) };
    let mut addresses: Vec<Address> = found.iter().map(numbered).collect();
    let is_on_local_network = found.iter().any(|&(way, _)| way < Way::Name);
    if let Some(name) = local_name(computer_name).filter(|_| is_on_local_network) {
        addresses.push(Address { way: Way::Name, origin: format!("http://{name}:{port}") });
        addresses.sort_by_key(|address| address.way);
    }
    addresses
}

fn way_of(interface: &Interface) -> Way {
    let name = interface.name.to_lowercase();
    let fits = |part: &&str| name.split([' ', '(']).any(|word| word.starts_with(part));
    let named = NAMES.iter().find(|(_, parts)| parts.iter().any(fits)).map(|&(way, _)| way);
    if interface.is_p2p() || name.contains("vpn") { Way::Vpn } else { named.unwrap_or(Way::Other) }
}

/// The name that the computer answers to on its own network, such as `laptop.local`.
fn local_name(computer_name: &str) -> Option<String> {
    let name = computer_name.split('.').next()?.to_lowercase();
    let is_fit = !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    (is_fit && name != "localhost").then(|| format!("{name}.local"))
}

#[cfg(test)]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr, Ifv6Addr};

    use super::*;

    /// Each adapter is written as its name, `=` and its address. A `-` in front marks one that is down.
    fn hosts(adapters: &[&str]) -> Vec<String> {
        let interface = |written: &&str| {
            let (name, ip) = written.split_once('=').unwrap();
            let addr = match ip.parse().unwrap() {
                IpAddr::V4(ip) => IfAddr::V4(Ifv4Addr { ip, netmask: ip, prefixlen: 24, broadcast: None }),
                IpAddr::V6(ip) => IfAddr::V6(Ifv6Addr { ip, netmask: ip, prefixlen: 64, broadcast: None }),
            };
            Interface {
                name: name.into(),
                addr,
                index: None,
                oper_status: if name.starts_with('-') { IfOperStatus::Down } else { IfOperStatus::Up },
                is_p2p: false,
                mac_addr: None,
                #[cfg(windows)]
                adapter_name: String::new(),
            }
        };
        let addresses = ranked(&Vec::from_iter(adapters.iter().map(interface)), "Anns-Laptop.home", 80);
        addresses.iter().map(|it| it.origin.replace("http://", "").replace(":80", "")).collect()
    }

    #[test]
    fn the_wi_fi_comes_before_a_vpn_and_virtual_adapters_come_last() {
        let expected = ["10.0.0.7", "anns-laptop.local", "192.168.9.2", "192.168.64.1"];
        let windows =
            ["ProtonVPN=192.168.9.2", "vEthernet (WSL)=192.168.64.1", "-Ethernet=192.168.1.5", "Wi-Fi=10.0.0.7"];
        assert_eq!(hosts(&windows), expected);
        assert_eq!(hosts(&["utun3=192.168.9.2", "bridge100=192.168.64.1", "en0=10.0.0.7"]), expected);
        assert_eq!(hosts(&["wg0=192.168.9.2", "docker0=192.168.64.1", "wlp2s0=10.0.0.7", "lo=127.0.0.1"]), expected);
    }

    #[test]
    fn a_cable_comes_before_a_virtual_adapter_that_is_named_like_one() {
        assert_eq!(hosts(&["Ethernet 2=192.168.56.1", "Ethernet=192.168.1.5"])[0], "192.168.1.5");
    }

    #[test]
    fn one_ipv6_address_is_offered_after_ipv4() {
        let adapters = ["wlan0=fe80::1", "wlan0=fd00::5", "wlan0=fd00::6", "wlan0=10.0.0.7"];
        assert_eq!(hosts(&adapters), ["10.0.0.7", "[fd00::5]", "anns-laptop.local"]);
    }

    #[test]
    fn with_no_network_there_is_no_address() {
        assert!(hosts(&["lo=127.0.0.1", "-wlan0=10.0.0.7", "eth0=169.254.3.4"]).is_empty());
    }
}
