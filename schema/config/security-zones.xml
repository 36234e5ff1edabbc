<schema>
  <define name="zones">
    <container name="zones" complete="true" help="Groups of units, or of VRFs, that policies stand between">
      <unsupported names="functional-zone"/>
      <list name="security-zone" order="entered" complete="true" help="A zone">
        <key type="name" help="Zone name"/>
        <leaf name="description" type="text" fate="inert" help="Text that describes the zone"/>
        <flag name="tcp-rst" help="Reset TCP that has no session and is not a SYN"/>
        <container name="address-book" help="Addresses that this zone alone sees">
          <use name="addresses"/>
        </container>
        <leaf name="screen" type="name" ref="security screen ids-option"
              help="Checks for the packets that arrive from this zone"/>
        <use name="host-inbound-traffic"/>
        <list name="interfaces" block="true" order="entered" complete="true" help="Units of this zone">
          <key type="unit-name" suggest="interfaces interface" help="Unit name">
            <value name="all" help="Every unit that no other zone names"/>
          </key>
          <use name="host-inbound-traffic"/>
        </list>
        <leaf-list name="vrf" type="name" ref="routing-instances instance"
                   help="A VRF whose labelled traffic is in this zone"/>
        <inert names="application-tracking source-identity-log"/>
        <unsupported names="advance-policy-based-routing-profile enable-reverse-reroute
                            unidirectional-session-refreshing"/>
      </list>
    </container>
  </define>

  <!-- The help of each service and protocol is its definition: see fwdd/compile/predefined.h. -->
  <define name="host-inbound-traffic">
    <container name="host-inbound-traffic" complete="true" help="What may reach the router itself">
      <list name="system-services" block="true" order="entered" complete="true" help="Services">
        <key help="Service">
          <value name="all" help="Every service that is named here"/>
          <value name="any-service" help="Every port and protocol"/>
          <value name="bootp" help="udp 67-68"/>
          <value name="dhcp" help="udp 67-68"/>
          <value name="dhcpv6" help="udp 546-547, icmp6 134"/>
          <value name="dns" help="udp 53, tcp 53"/>
          <value name="finger" help="tcp 79"/>
          <value name="ftp" help="tcp 21"/>
          <value name="http" help="tcp 80"/>
          <value name="https" help="tcp 443"/>
          <value name="ike" help="udp 500, udp 4500"/>
          <value name="lsping" help="udp 3503"/>
          <value name="netconf" help="tcp 830"/>
          <value name="ntp" help="udp 123"/>
          <value name="ping" help="icmp 8, icmp6 128"/>
          <value name="prometheus" help="tcp 9100"/>
          <value name="r2cp" help="udp 28762"/>
          <value name="reverse-ssh" help="tcp 2901"/>
          <value name="reverse-telnet" help="tcp 2900"/>
          <value name="rlogin" help="tcp 513"/>
          <value name="rsh" help="tcp 514"/>
          <value name="sip" help="udp 5060, tcp 5060"/>
          <value name="snmp" help="udp 161"/>
          <value name="snmp-trap" help="udp 162"/>
          <value name="ssh" help="tcp 22"/>
          <value name="telnet" help="tcp 23"/>
          <value name="tftp" help="udp 69"/>
          <value name="traceroute" help="udp 33434-33534"/>
          <value name="xnm-clear-text" help="tcp 3221"/>
          <value name="xnm-ssl" help="tcp 3220"/>
          <value name="appqoe" fate="inert" help="A service that Savin lacks"/>
          <value name="high-availability" fate="inert" help="A service that Savin lacks"/>
          <value name="ident-reset" fate="inert" help="A service that Savin lacks"/>
          <value name="lsselfping" fate="inert" help="A service that Savin lacks"/>
          <value name="rpm" fate="inert" help="A service that Savin lacks"/>
          <value name="tcp-encap" fate="inert" help="A service that Savin lacks"/>
          <value name="webapi-clear-text" fate="inert" help="A service that Savin lacks"/>
          <value name="webapi-ssl" fate="inert" help="A service that Savin lacks"/>
        </key>
        <flag name="except" help="Leave this one out of `all`"/>
      </list>
      <list name="protocols" block="true" order="entered" complete="true" help="Routing protocols">
        <key help="Protocol">
          <value name="all" help="Every protocol that is named here"/>
          <value name="bfd" help="udp 3784-3785, udp 4784"/>
          <value name="bgp" help="tcp 179"/>
          <value name="dvmrp" help="igmp"/>
          <value name="igmp" help="igmp"/>
          <value name="ldp" help="tcp 646, udp 646"/>
          <value name="msdp" help="tcp 639"/>
          <value name="nhrp" help="protocol 54"/>
          <value name="ospf" help="ipv4 ospf"/>
          <value name="ospf3" help="ipv6 ospf"/>
          <value name="pgm" help="protocol 113"/>
          <value name="pim" help="pim"/>
          <value name="rip" help="udp 520"/>
          <value name="ripng" help="udp 521"/>
          <value name="router-discovery" help="icmp 9-10, icmp6 133-134"/>
          <value name="rsvp" help="rsvp"/>
          <value name="sap" help="udp 9875"/>
          <value name="vrrp" help="vrrp"/>
          <inert names="ndp"/>
        </key>
        <flag name="except" help="Leave this one out of `all`"/>
      </list>
    </container>
  </define>
</schema>
