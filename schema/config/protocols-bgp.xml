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
      <container name="path-selection" help="How the best route is chosen">
        <flag name="always-compare-med" help="Compare the MEDs of different autonomous systems"/>
        <unsupported names="as-path-ignore cisco-non-deterministic external-router-id
                            l2vpn-use-bgp-rules med-plus-igp"/>
      </container>
    </container>
  </define>

  <!-- A neighbour inherits each of these from its group, and a group from bgp. -->
  <define name="bgp-peering">
    <leaf name="description" type="text" help="Text that describes the neighbour"/>
    <leaf name="local-address" type="ip-address" help="This router's end of the session"/>
    <leaf name="hold-time" type="uint" range="0..65535"
          help="Seconds of silence that end the session; 90 by default"/>
    <flag name="passive" help="Wait for the neighbour to connect"/>
    <container name="multihop" presence="true" help="An external neighbour that is not adjacent">
      <leaf name="ttl" type="uint" range="2..255" help="Most hops to it; 64 by default"/>
      <unsupported names="no-nexthop-change"/>
    </container>
    <leaf-list name="import" type="name" ref="policy-options policy-statement"
               help="Policies for the routes that it sends"/>
    <container name="family" complete="true" joined="true" help="Kinds of route to exchange">
      <container name="inet" help="IPv4 routes">
        <use name="bgp-unicast"/>
      </container>
      <container name="inet-vpn" help="IPv4 routes of layer 3 VPNs">
        <use name="bgp-unicast"/>
      </container>
      <container name="inet6" help="IPv6 routes">
        <use name="bgp-unicast"/>
      </container>
      <unsupported names="evpn inet-mdt inet-mvpn inet6-mvpn inet6-vpn iso-vpn l2vpn route-target
                          traffic-engineering"/>
    </container>
    <leaf name="authentication-key" type="secret" secret="true" help="Key that signs the session"/>
    <leaf-list name="export" type="name" ref="policy-options policy-statement"
               help="Policies for the routes that it is sent"/>
    <container name="remove-private" presence="true" help="Strip private AS numbers from paths">
      <unsupported names="all no-peer-loop-check"/>
    </container>
    <leaf name="cluster" type="ipv4-address" help="Reflect routes to these neighbours, with this id"/>
    <leaf name="peer-as" type="as-number" help="The neighbour's autonomous system"/>
    <container name="local-as" oneline="true" help="Appear to be in another autonomous system">
      <leaf name="as-number" keyword="hidden" type="as-number" mandatory="true" help="AS number"/>
      <unsupported names="alias loops no-prepend-global-as private"/>
    </container>
    <container name="multipath" presence="true" oneline="true" help="Use several equal routes">
      <flag name="multiple-as" help="Even if they come through different autonomous systems"/>
      <unsupported names="allow-protection disable list-nexthop"/>
    </container>
    <flag name="as-override" help="Replace the neighbour's AS number in paths with this router's"/>
    <inert names="traceoptions log-updown mtu-discovery precision-timers bgp-error-tolerance
                  out-delay tcp-mss"/>
    <unsupported names="accept-remote-nexthop advertise-external advertise-inactive advertise-peer-as
                        authentication-algorithm authentication-key-chain bfd-liveness-detection damping
                        enforce-first-as graceful-restart idle-after-switch-over include-mp-next-hop
                        ipsec-sa keep local-interface local-preference metric-out no-advertise-peer-as
                        no-aggregator-id no-client-reflect outbound-route-filter preference shutdown ttl
                        vpn-apply-export"/>
  </define>

  <define name="bgp-unicast">
    <container name="unicast" presence="true" help="Unicast routes">
      <container name="prefix-limit" help="How many routes the neighbour may send">
        <leaf name="maximum" type="uint" range="1..4294967295" mandatory="true"
              help="Past this many, log a warning"/>
        <container name="teardown" presence="true" help="End the session too, for a minute">
          <unsupported names="idle-timeout"/>
        </container>
        <unsupported names="drop-excess hide-excess"/>
      </container>
      <unsupported names="accepted-prefix-limit add-path aigp damping extended-nexthop loops no-install
                          rib-group"/>
    </container>
    <unsupported names="any flow labeled-unicast multicast segment-routing-te"/>
  </define>
</schema>
