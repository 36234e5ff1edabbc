<schema>
  <under path="system">
    <leaf name="time-zone" type="name" help="The zone of times in logs and commands, such as Europe/Paris"/>
    <container name="ntp" help="Keep the clock by NTP, and serve it">
      <leaf name="boot-server" type="host" help="One more server"/>
      <list name="authentication-key" oneline="true" help="A key shared with servers, peers or clients">
        <key type="uint" range="1..65534" help="Key number"/>
        <leaf name="type" mandatory="true" help="Its hash">
          <value name="md5" help="MD5"/>
          <value name="sha1" help="SHA-1"/>
          <value name="sha256" help="SHA-256"/>
        </leaf>
        <leaf name="value" type="secret" secret="true" mandatory="true" help="The key"/>
      </list>
      <list name="peer" oneline="true" order="entered" help="A host to exchange the time with">
        <use name="time-source"/>
      </list>
      <list name="server" oneline="true" order="entered" help="A host to take the time from">
        <use name="time-source"/>
      </list>
      <leaf-list name="trusted-key" type="uint" range="1..65534" help="The keys that are in use"/>
      <list name="source-address" oneline="true" help="Ask from this address">
        <key type="ip-address" help="An address of the router"/>
        <use name="service-instance"/>
      </list>
      <inert names="broadcast broadcast-client interval-range multicast-client traceoptions"/>
      <unsupported names="nts restrict threshold"/>
    </container>
  </under>

  <define name="time-source">
    <key type="host" help="Its address or name; 127.127.1.0 is the router's own clock"/>
    <leaf name="key" type="uint" range="1..65534" help="Authenticate it with this key"/>
    <leaf name="version" type="uint" range="1..4" help="NTP version"/>
    <flag name="prefer" help="Use it while it is sound"/>
    <use name="service-instance"/>
    <unsupported names="nts"/>
  </define>
</schema>
