<schema>
  <container name="interfaces" help="Ports and their logical units">
    <unsupported names="interface-set pic-set stacked-interface-set"/>
    <inert names="traceoptions"/>
    <list name="interface-range" order="entered" help="Statements that several ports share">
      <key type="name" help="Range name"/>
      <list name="member" order="entered" help="A port of the range">
        <key type="name" help="Port name, or several like &quot;ge-0/0/[1-3,7]&quot;"/>
      </list>
      <list name="member-range" order="entered" help="The ports from one to another">
        <key type="port-name" help="The first port"/>
        <key name="to" element="end-range" type="port-name" help="The last port"/>
      </list>
    </list>
    <list name="interface" keyword="hidden" help="A port">
      <key type="port-name" help="Port name"/>
      <leaf name="description" type="text" help="Text that describes the port"/>
      <flag name="disable" help="Take the port down"/>
      <flag name="vlan-tagging" help="Tell units apart by their 802.1Q tag"/>
      <leaf name="mtu" type="uint" range="256..9192" help="Largest frame, with its layer 2 header"/>
      <inert names="enable traceoptions traps no-traps per-unit-scheduler hierarchical-scheduler
                    accounting-profile damping interface-mib no-interface-mib interface-transmit-statistics
                    metadata multicast-statistics no-per-unit-scheduler"/>
      <unsupported names="encapsulation esi fabric-options
                          fastether-options gratuitous-arp-reply
                          hold-time link-mode mac no-gratuitous-arp-reply
                          no-gratuitous-arp-request number-of-sub-ports optics-options promiscuous-mode
                          redundant-ether-options speed stacked-vlan-tagging dialer-options
                          cellular-options dsl-options media-type switch-options vdsl-options"/>
      <list name="unit" help="A logical unit">
        <key type="uint" range="0..16385" help="Unit number"/>
        <leaf name="description" type="text" help="Text that describes the unit"/>
        <flag name="disable" help="Take the unit down"/>
        <leaf name="vlan-id" type="uint" range="1..4094" help="The 802.1Q tag of the unit"/>
        <inert names="enable traps no-traps bandwidth accounting-profile metadata statistics"/>
        <unsupported names="encapsulation esi input-vlan-map mac multipoint output-vlan-map peer-unit
                            ppp-options pppoe-options proxy-arp
                            virtual-gateway-accept-data virtual-gateway-v4-mac vlan-id-list vlan-tags
                            alias filter vlan-id-range vlan-tag virtual-gateway-v6-mac
                            dialer-options"/>
        <container name="family" joined="true" complete="true" help="Protocols that the unit carries">
          <container name="inet" presence="true" help="IPv4">
            <list name="address" order="entered" help="An address of the unit">
              <key type="ipv4-prefix" help="Address and prefix length"/>
              <use name="address-options"/>
              <unsupported names="arp broadcast destination virtual-gateway-address
                                  web-authentication"/>
            </list>
            <inert names="accounting no-redirects sampling"/>
            <unsupported names="mtu negotiate-address primary rpf-check
                                service simple-filter tcp-mss targeted-broadcast unnumbered-address"/>
          </container>
          <container name="iso" presence="true" help="The packets of IS-IS">
            <list name="address" order="entered" help="The router's address in IS-IS">
              <key type="name" help="Area, system id and 00, as in 49.0001.1920.0000.2001.00"/>
            </list>
            <unsupported names="mtu"/>
          </container>
          <container name="inet6" presence="true" help="IPv6">
            <list name="address" order="entered" help="An address of the unit">
              <key type="ipv6-prefix" help="Address and prefix length"/>
              <use name="address-options"/>
              <unsupported names="eui-64 ndp vrrp-inet6-group virtual-gateway-address"/>
            </list>
            <inert names="accounting no-redirects sampling"/>
            <unsupported names="dad-disable mtu rpf-check service tcp-mss
                                unnumbered-address"/>
          </container>
          <container name="mpls" presence="true" help="Labelled packets">
            <leaf name="maximum-labels" type="uint" range="3..16" fate="inert"
                  help="Every unit takes 16 labels"/>
            <unsupported names="filter mtu policer"/>
          </container>
          <unsupported names="any bridge ccc fibre-channel llc2 mlfr-end-to-end mlfr-uni-nni mlppp pppoe
                              tcc vpls"/>
        </container>
      </list>
    </list>
  </container>

  <define name="address-options">
    <flag name="primary" help="Send the unit's own packets from this address"/>
    <flag name="preferred" help="Prefer this address to others of its subnet"/>
    <unsupported names="master-only"/>
  </define>
</schema>
