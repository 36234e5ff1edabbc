<schema>
  <!-- The help of each is its definition: see fwdd/compile/predefined.h. -->
  <define name="predefined-applications">
    <value name="any" help="Every protocol and port"/>
    <value name="junos-aol" help="tcp 5190-5193"/>
    <value name="junos-bgp" help="tcp 179"/>
    <value name="junos-biff" help="udp 512"/>
    <value name="junos-bootpc" help="udp 68"/>
    <value name="junos-bootps" help="udp 67"/>
    <value name="junos-chargen" help="udp 19"/>
    <value name="junos-cifs" help="tcp 139, tcp 445"/>
    <value name="junos-cvspserver" help="tcp 2401"/>
    <value name="junos-dhcp-client" help="udp 68"/>
    <value name="junos-dhcp-relay" help="udp 67"/>
    <value name="junos-dhcp-server" help="udp 67"/>
    <value name="junos-discard" help="udp 9"/>
    <value name="junos-dns-tcp" help="tcp 53"/>
    <value name="junos-dns-udp" help="udp 53"/>
    <value name="junos-echo" help="udp 7"/>
    <value name="junos-finger" help="tcp 79"/>
    <value name="junos-ftp" help="tcp 21 alg ftp"/>
    <value name="junos-ftp-data" help="tcp 20"/>
    <value name="junos-gnutella" help="udp 6346-6347"/>
    <value name="junos-gopher" help="tcp 70"/>
    <value name="junos-gprs-gtp-c" help="udp 2123"/>
    <value name="junos-gprs-gtp-u" help="udp 2152"/>
    <value name="junos-gprs-gtp-v0" help="udp 3386"/>
    <value name="junos-gre" help="gre"/>
    <value name="junos-gtp" help="udp 2123"/>
    <value name="junos-h323" help="tcp 1720, udp 1719, tcp 1503, tcp 389, tcp 522, tcp 1731"/>
    <value name="junos-http" help="tcp 80"/>
    <value name="junos-http-ext" help="tcp 7001"/>
    <value name="junos-https" help="tcp 443"/>
    <value name="junos-icmp-all" help="icmp"/>
    <value name="junos-icmp-ping" help="icmp 8"/>
    <value name="junos-icmp6-all" help="icmp6"/>
    <value name="junos-icmp6-dst-unreach-addr" help="icmp6 1 code 3"/>
    <value name="junos-icmp6-dst-unreach-admin" help="icmp6 1 code 1"/>
    <value name="junos-icmp6-dst-unreach-beyond" help="icmp6 1 code 2"/>
    <value name="junos-icmp6-dst-unreach-port" help="icmp6 1 code 4"/>
    <value name="junos-icmp6-dst-unreach-route" help="icmp6 1 code 0"/>
    <value name="junos-icmp6-echo-reply" help="icmp6 129"/>
    <value name="junos-icmp6-echo-request" help="icmp6 128"/>
    <value name="junos-icmp6-packet-too-big" help="icmp6 2"/>
    <value name="junos-icmp6-param-prob-header" help="icmp6 4 code 0"/>
    <value name="junos-icmp6-param-prob-nexthdr" help="icmp6 4 code 1"/>
    <value name="junos-icmp6-param-prob-option" help="icmp6 4 code 2"/>
    <value name="junos-icmp6-time-exceed-reassembly" help="icmp6 3 code 1"/>
    <value name="junos-icmp6-time-exceed-transit" help="icmp6 3 code 0"/>
    <value name="junos-ident" help="tcp 113"/>
    <value name="junos-ike" help="udp 500"/>
    <value name="junos-ike-nat" help="udp 4500"/>
    <value name="junos-imap" help="tcp 143"/>
    <value name="junos-imaps" help="tcp 993"/>
    <value name="junos-internet-locator-service" help="tcp 389"/>
    <value name="junos-irc" help="tcp 6660-6669"/>
    <value name="junos-l2tp" help="udp 1701"/>
    <value name="junos-ldap" help="tcp 389"/>
    <value name="junos-ldp-tcp" help="tcp 646"/>
    <value name="junos-ldp-udp" help="udp 646"/>
    <value name="junos-lpr" help="tcp 515"/>
    <value name="junos-mail" help="tcp 25"/>
    <value name="junos-mgcp" help="udp 2427, udp 2727"/>
    <value name="junos-mgcp-ca" help="udp 2727"/>
    <value name="junos-mgcp-ua" help="udp 2427"/>
    <value name="junos-ms-rpc" help="tcp 135, udp 135"/>
    <value name="junos-ms-rpc-any" help="tcp 135, udp 135"/>
    <value name="junos-ms-rpc-epm" help="tcp 135"/>
    <value name="junos-ms-rpc-tcp" help="tcp 135"/>
    <value name="junos-ms-rpc-udp" help="udp 135"/>
    <value name="junos-ms-sql" help="tcp 1433"/>
    <value name="junos-msn" help="tcp 1863"/>
    <value name="junos-nbds" help="udp 138"/>
    <value name="junos-nbname" help="udp 137"/>
    <value name="junos-netbios-session" help="tcp 139"/>
    <value name="junos-nfs" help="udp 111"/>
    <value name="junos-nfsd-tcp" help="tcp 2049"/>
    <value name="junos-nfsd-udp" help="udp 2049"/>
    <value name="junos-nntp" help="tcp 119"/>
    <value name="junos-ntalk" help="udp 518"/>
    <value name="junos-ntp" help="udp 123"/>
    <value name="junos-ospf" help="ospf"/>
    <value name="junos-pc-anywhere" help="udp 5632"/>
    <value name="junos-ping" help="icmp"/>
    <value name="junos-pingv6" help="icmp6"/>
    <value name="junos-pop3" help="tcp 110"/>
    <value name="junos-pptp" help="tcp 1723"/>
    <value name="junos-printer" help="tcp 515"/>
    <value name="junos-r2cp" help="udp 28762"/>
    <value name="junos-radacct" help="udp 1813"/>
    <value name="junos-radius" help="udp 1812"/>
    <value name="junos-rdp" help="tcp 3389"/>
    <value name="junos-realaudio" help="tcp 554"/>
    <value name="junos-rip" help="udp 520"/>
    <value name="junos-routing-inbound" help="tcp 179, udp 520, tcp 646, udp 646"/>
    <value name="junos-rsh" help="tcp 514"/>
    <value name="junos-rtsp" help="tcp 554"/>
    <value name="junos-sccp" help="tcp 2000"/>
    <value name="junos-sctp-any" help="sctp"/>
    <value name="junos-sip" help="udp 5060, tcp 5060"/>
    <value name="junos-smb" help="tcp 139, tcp 445"/>
    <value name="junos-smb-session" help="tcp 445"/>
    <value name="junos-smtp" help="tcp 25"/>
    <value name="junos-smtps" help="tcp 587, tcp 465"/>
    <value name="junos-snmp-agentx" help="tcp 705"/>
    <value name="junos-snpp" help="tcp 444"/>
    <value name="junos-sql-monitor" help="udp 1434"/>
    <value name="junos-sqlnet-v1" help="tcp 1525"/>
    <value name="junos-sqlnet-v2" help="tcp 1521"/>
    <value name="junos-ssh" help="tcp 22"/>
    <value name="junos-stun" help="tcp 3478-3479, udp 3478-3479"/>
    <value name="junos-stun-tcp" help="tcp 3478-3479"/>
    <value name="junos-stun-udp" help="udp 3478-3479"/>
    <value name="junos-sun-rpc" help="tcp 111, udp 111"/>
    <value name="junos-sun-rpc-any" help="tcp 111, udp 111"/>
    <value name="junos-sun-rpc-portmap" help="tcp 111, udp 111"/>
    <value name="junos-sun-rpc-tcp" help="tcp 111"/>
    <value name="junos-sun-rpc-udp" help="udp 111"/>
    <value name="junos-syslog" help="udp 514"/>
    <value name="junos-tacacs" help="tcp 49"/>
    <value name="junos-tacacs-ds" help="tcp 65"/>
    <value name="junos-talk" help="udp 517, tcp 517"/>
    <value name="junos-tcp-any" help="tcp"/>
    <value name="junos-telnet" help="tcp 23"/>
    <value name="junos-tftp" help="udp 69 alg tftp"/>
    <value name="junos-udp-any" help="udp"/>
    <value name="junos-uucp" help="udp 540"/>
    <value name="junos-vdo-live" help="udp 7000-7010"/>
    <value name="junos-vnc" help="tcp 5800"/>
    <value name="junos-wais" help="tcp 210"/>
    <value name="junos-who" help="udp 513"/>
    <value name="junos-whois" help="tcp 43"/>
    <value name="junos-winframe" help="tcp 1494"/>
    <value name="junos-x-windows" help="tcp 6000-6063"/>
    <value name="junos-xnm-clear-text" help="tcp 3221"/>
    <value name="junos-xnm-ssl" help="tcp 3220"/>
  </define>
</schema>
