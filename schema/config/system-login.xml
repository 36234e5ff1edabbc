<schema>
  <under path="system login">
    <leaf name="announcement" type="text" help="Text to show after a login"/>
    <leaf name="message" type="text" help="Text to show before a login"/>
    <use name="idle-timeout"/>
    <container name="retry-options" help="What failed logins lead to">
      <leaf name="tries-before-disconnect" type="uint" range="1..10" help="Failures that end a connection (3 by default)"/>
      <leaf name="backoff-threshold" type="uint" range="1..3"
            help="Wrong passwords from which each is answered late (2 by default)"/>
      <leaf name="backoff-factor" type="uint" range="5..10"
            help="Seconds that each of them adds (5 by default)"/>
      <leaf name="minimum-time" type="uint" range="20..60"
            help="Seconds that a full set of wrong passwords must take"/>
      <leaf name="maximum-time" type="uint" range="20..300" help="Seconds to log in (120 by default)"/>
      <leaf name="lockout-period" type="uint" range="1..43200"
            help="Minutes for which a full set of wrong passwords locks the user's password"/>
    </container>
    <container name="deny-sources" help="Who may not log in over the network">
      <leaf-list name="address" type="ip-prefix" help="An address or a prefix"/>
    </container>
    <list name="class" help="What a kind of user may do">
      <key type="name" help="Class name"/>
      <use name="idle-timeout"/>
      <flag name="login-alarms" help="Show the alarms at each login"/>
      <leaf-list name="permissions" order="sorted" help="What the class may do">
        <value name="access" help="See [edit access]"/>
        <value name="access-control" help="Change [edit access]"/>
        <value name="admin" help="See users and their classes"/>
        <value name="admin-control" help="Change users and their classes"/>
        <value name="all" help="Everything"/>
        <value name="clear" help="Run clear"/>
        <value name="configure" help="Enter configuration mode, and commit"/>
        <value name="firewall" help="See [edit firewall]"/>
        <value name="firewall-control" help="Change [edit firewall]"/>
        <value name="interface" help="See interfaces, VLANs and forwarding options"/>
        <value name="interface-control" help="Change interfaces, VLANs and forwarding options"/>
        <value name="maintenance" help="Run request and file commands, scp and sftp"/>
        <value name="network" help="Run ping, traceroute and ssh"/>
        <value name="reset" help="Run restart"/>
        <value name="rollback" help="Load an earlier configuration"/>
        <value name="routing" help="See protocols, policy options and routing instances"/>
        <value name="routing-control" help="Change protocols, policy options and routing instances"/>
        <value name="secret" help="See passwords and keys"/>
        <value name="secret-control" help="Change passwords and keys"/>
        <value name="security" help="See [edit security] and applications"/>
        <value name="security-control" help="Change [edit security] and applications"/>
        <value name="shell" help="Run start shell, scp and sftp"/>
        <value name="snmp" help="See [edit snmp]"/>
        <value name="snmp-control" help="Change [edit snmp]"/>
        <value name="system" help="See the rest of [edit system], and all else"/>
        <value name="system-control" help="Change the rest of [edit system], and all else"/>
        <value name="trace" help="Run monitor, and read logs"/>
        <value name="trace-control" help="The same as trace"/>
        <value name="view" help="Run show"/>
        <value name="view-configuration" help="See the whole configuration, without its secrets"/>
        <inert names="control field floppy flow-tap flow-tap-control flow-tap-operation idp-profiler-operation
                      pgcp-session-mirroring pgcp-session-mirroring-control storage storage-control
                      unified-edge unified-edge-control"/>
      </leaf-list>
      <leaf name="allow-commands" type="text" help="Also commands whose start matches this expression"/>
      <leaf name="deny-commands" type="text" help="But no command that matches this expression"/>
      <leaf name="allow-configuration" type="text"
            help="Also statements whose start matches this expression"/>
      <leaf name="deny-configuration" type="text" help="But no statement that matches this expression"/>
      <inert names="allow-hidden-commands configuration-breadcrumbs login-script login-tip no-hidden-commands"/>
      <unsupported names="access-end access-start allow-commands-regexps allow-configuration-regexps
                          allow-sources allow-times allowed-days cli confirm-commands deny-commands-regexps
                          deny-configuration-regexps deny-sources deny-times logical-system no-scp-server
                          no-sftp-server security-role tenant"/>
    </list>
  </under>

  <order path="system login" names="announcement message idle-timeout retry-options deny-sources class user"/>

  <define name="idle-timeout">
    <leaf name="idle-timeout" type="uint" range="0..100000" help="Minutes without a key that end a session"/>
  </define>
</schema>
