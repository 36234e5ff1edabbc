<schema>
  <define name="ospf">
    <container name="ospf" help="OSPF version 2">
      <flag name="disable" help="Turn OSPF off"/>
      <list name="area" help="An area">
        <key type="area-id" help="Area number"/>
        <unsupported names="area-range context-identifier label-switched-path network-summary-export
                            network-summary-import nssa peer-interface sham-link-remote stub
                            virtual-link"/>
        <list name="interface" order="entered" help="A unit in this area">
          <key type="unit-name" help="Unit name">
            <value name="all" help="Every unit that is not named elsewhere"/>
          </key>
          <flag name="disable" help="Leave the unit out"/>
          <leaf name="interface-type" help="Kind of link; broadcast by default">
            <value name="p2p" help="Two routers, and no designated one"/>
            <value name="nbma" fate="unsupported" help="Many routers without broadcast"/>
            <value name="p2mp" fate="unsupported" help="Point to multipoint"/>
            <value name="p2mp-over-lan" fate="unsupported" help="Point to multipoint on a LAN"/>
          </leaf>
          <container name="passive" presence="true" help="Advertise the unit, but seek no neighbours">
            <unsupported names="traffic-engineering"/>
          </container>
          <leaf name="metric" type="uint" range="1..65535" help="Cost of the link; 1 by default"/>
          <leaf name="priority" type="uint" range="0..255"
                help="Claim to be the designated router; 128 by default"/>
          <leaf name="retransmit-interval" type="uint" range="1..65535"
                help="Seconds before an advertisement is sent again; 5 by default"/>
          <leaf name="transit-delay" type="uint" range="1..65535"
                help="Seconds by which the link ages an advertisement; 1 by default"/>
          <leaf name="hello-interval" type="uint" range="1..255"
                help="Seconds between hellos; 10 by default"/>
          <leaf name="dead-interval" type="uint" range="1..65535"
                help="Seconds of silence that lose a neighbour; four hellos by default"/>
          <inert names="link-protection node-link-protection no-eligible-backup te-metric
                        no-interface-state-traps flood-reduction post-convergence-lfa"/>
          <unsupported names="authentication bandwidth-based-metrics bfd-liveness-detection demand-circuit
                              dynamic-neighbors ipsec-sa ldp-synchronization neighbor poll-interval
                              secondary topology"/>
        </list>
      </list>
      <inert names="traceoptions backup-spf-options spf-options lsa-refresh-interval"/>
      <unsupported names="database-protection domain-id domain-vpn-tag export external-preference
                          graceful-restart import no-nssa-abr no-rfc-1583 overload preference
                          prefix-export-limit reference-bandwidth rib-group rib-groups
                          route-type-community sham-link source-packet-routing topology
                          traffic-engineering"/>
    </container>
  </define>
</schema>
