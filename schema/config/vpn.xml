<schema>
  <under path="routing-instances instance">
    <container name="route-distinguisher" oneline="true" help="Keeps this VRF's routes distinct in BGP">
      <leaf name="rd-type" keyword="hidden" type="route-distinguisher" mandatory="true"
            help="AS:NUMBER, ASL:NUMBER or ADDRESS:NUMBER"/>
    </container>
    <leaf-list name="vrf-import" type="name" ref="policy-options policy-statement"
               help="Policies that choose the VPN routes to take"/>
    <leaf-list name="vrf-export" type="name" ref="policy-options policy-statement"
               help="Policies that choose the routes to send, and their targets"/>
    <container name="vrf-target" oneline="true" help="Route targets of this VRF">
      <leaf name="community" keyword="hidden" type="route-target" help="Target to import and export"/>
      <leaf name="import" type="route-target" help="Target of the routes to import"/>
      <leaf name="export" type="route-target" help="Target to put on exported routes"/>
      <unsupported names="auto"/>
    </container>
    <container name="vrf-table-label" presence="true"
               help="One label for the whole VRF, which Savin always uses">
      <unsupported names="source-class-usage static"/>
    </container>
    <unsupported names="bridge-domains connector-id-advertise egress-protection forwarding-options
                        no-vrf-advertise no-vrf-propagate-ttl provider-tunnel service-type
                        switch-options vlan-id vlans vrf-advertise-selective vrf-propagate-ttl
                        vtep-source-interface vxlan"/>
  </under>
</schema>
