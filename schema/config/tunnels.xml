<schema>
  <under path="interfaces interface unit">
    <container name="tunnel" help="The ends of a unit of gr- (GRE) or ip- (IP in IP)">
      <leaf name="source" type="ipv4-address" mandatory="true" help="An address of this router"/>
      <leaf name="destination" type="ipv4-address" mandatory="true" help="The far end"/>
      <leaf name="key" type="uint" range="0..4294967295" help="A GRE key, the same at both ends"/>
      <leaf name="ttl" type="uint" range="1..255" help="Time to live of the outer packets"/>
      <container name="routing-instance" help="Where the outer packets are routed">
        <leaf name="destination" type="name" mandatory="true" suggest="routing-instances instance"
              help="Instance name"/>
      </container>
      <inert names="allow-fragmentation no-path-mtu-discovery path-mtu-discovery"/>
      <unsupported names="do-not-fragment flow-label traffic-class"/>
    </container>
    <flag name="point-to-point" help="The link has one neighbour, as a tunnel always does"/>
  </under>
</schema>
