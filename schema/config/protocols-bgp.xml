<schema>
  <define name="bgp">
    <container name="bgp" help="Border Gateway Protocol">
      <flag name="disable" help="Turn BGP off"/>
      <list name="group" order="entered" help="Neighbours that share their settings">
        <key type="name" help="Group name"/>
        <leaf name="type" help="Where the neighbours are; external by default">
          <value name="internal" help="In this autonomous system"/>
          <value name="external" help="In another autonomous system"/>
        </leaf>
        <use name="bgp-peering"/>
        <unsupported names="allow dynamic-neighbor"/>
        <list name="neighbor" order="entered" help="A neighbour">
          <key type="ip-address" help="Its address"/>
          <use name="bgp-peering"/>
        </list>
      </list>
      <use name="bgp-peering"/>
      <unsupported names="path-selection"/>
    </container>
  </define>

  <!-- A neighbour inherits each of these from its group, and a group from bgp. -->
  <define name="bgp-peering">
    <leaf name="description" type="text" help="Text that describes the neighbour"/>
    <leaf name="local-address" type="ip-address" help="This router's end of the session"/>
    <leaf name="hold-time" type="uint" range="0..65535"
          help="Seconds of silence that end the session; 90 by default"/>
    <flag name="passive" help="Wait for the neighbour to connect"/>
    <container name="family" complete="true" help="Kinds of route to exchange">
      <container name="inet" help="IPv4 routes">
        <use name="bgp-unicast"/>
      </container>
      <container name="inet-vpn" help="IPv4 routes of layer 3 VPNs">
        <use name="bgp-unicast"/>
      </container>
      <unsupported names="evpn inet-mdt inet-mvpn inet6 inet6-mvpn inet6-vpn iso-vpn l2vpn route-target
                          traffic-engineering"/>
    </container>
    <leaf name="cluster" type="ipv4-address" help="Reflect routes to these neighbours, with this id"/>
    <leaf name="peer-as" type="as-number" help="The neighbour's autonomous system"/>
    <inert names="traceoptions log-updown mtu-discovery precision-timers bgp-error-tolerance
                  out-delay tcp-mss"/>
    <unsupported names="accept-remote-nexthop advertise-external advertise-inactive advertise-peer-as
                        as-override authentication-algorithm authentication-key authentication-key-chain
                        bfd-liveness-detection damping enforce-first-as export graceful-restart
                        idle-after-switch-over import include-mp-next-hop ipsec-sa keep local-as
                        local-interface local-preference metric-out multihop multipath
                        no-advertise-peer-as no-aggregator-id no-client-reflect outbound-route-filter
                        preference remove-private shutdown ttl vpn-apply-export"/>
  </define>

  <define name="bgp-unicast">
    <container name="unicast" presence="true" help="Unicast routes">
      <unsupported names="accepted-prefix-limit add-path aigp damping extended-nexthop loops no-install
                          prefix-limit rib-group"/>
    </container>
    <unsupported names="any flow labeled-unicast multicast segment-routing-te"/>
  </define>
</schema>
