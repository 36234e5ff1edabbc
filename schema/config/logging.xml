<schema>
  <under path="system">
    <container name="syslog" help="Where log records go">
      <use name="log-archive"/>
      <list name="host" order="entered" help="A syslog server">
        <key type="host" help="Address or name of the server"/>
        <use name="log-selection"/>
        <leaf name="port" type="uint" range="1..65535" help="UDP port (514 by default)"/>
        <use name="log-origin"/>
        <use name="structured-data"/>
        <leaf name="facility-override" help="Send every record with this facility">
          <value name="authorization" help="Logins"/>
          <value name="daemon" help="Daemons"/>
          <value name="user" help="User processes"/>
          <value name="local0" help="Local facility 0"/>
          <value name="local1" help="Local facility 1"/>
          <value name="local2" help="Local facility 2"/>
          <value name="local3" help="Local facility 3"/>
          <value name="local4" help="Local facility 4"/>
          <value name="local5" help="Local facility 5"/>
          <value name="local6" help="Local facility 6"/>
          <value name="local7" help="Local facility 7"/>
        </leaf>
        <leaf name="log-prefix" type="name" help="Text to put before each plain record"/>
        <inert names="exclude-hostname tlsdetails"/>
        <unsupported names="transport"/>
      </list>
      <list name="file" order="entered" help="A file for `show log`">
        <key type="name" help="File name"/>
        <use name="log-selection"/>
        <use name="log-archive"/>
        <use name="structured-data"/>
      </list>
      <use name="log-origin"/>
      <container name="time-format" oneline="true" help="What plain records in files add to the time">
        <flag name="year" help="The year"/>
        <flag name="millisecond" help="Milliseconds"/>
      </container>
      <inert names="allow-duplicates console log-rotate-frequency server user"/>
    </container>
  </under>

  <under path="security">
    <container name="log" help="How flow and screen records are sent">
      <leaf name="mode" help="Where they go (to streams, if there are any)">
        <value name="event" help="To [edit system syslog]"/>
        <value name="stream" help="To the streams here"/>
        <value name="stream-event" help="To both"/>
      </leaf>
      <use name="stream-format"/>
      <choice>
        <leaf name="source-address" type="ip-address" help="Send streams from this address"/>
        <leaf name="source-interface" type="unit-name" help="Send streams from this unit's address"/>
      </choice>
      <list name="stream" order="entered" help="A destination">
        <key type="name" help="Stream name"/>
        <leaf name="severity" help="The least severe record to send"><use name="severities"/></leaf>
        <use name="stream-format"/>
        <leaf-list name="category" help="Kinds of record to send (all by default)">
          <value name="all" help="Every kind"/>
          <value name="flow" help="Sessions"/>
          <value name="screen" help="Screen alarms"/>
          <inert names="aamw alg appqos apptrack content-security dnsf fw-auth gtp icap idp ipsec nat
                        pst-ds-lite rtlog sctp secintel ssl-proxy"/>
        </leaf-list>
        <choice mandatory="true">
          <container name="host" help="A syslog server">
            <leaf name="ipaddr" keyword="hidden" type="host" mandatory="true"
                  help="Address or name of the server"/>
            <leaf name="port" type="uint" range="1..65535" help="UDP port (514 by default)"/>
            <leaf name="routing-instance" type="name" ref="routing-instances instance"
                  help="Reach it within this routing instance"/>
          </container>
          <container name="file" help="A file for `show log`">
            <leaf name="name" element="localfilename" type="name" mandatory="true" help="File name"/>
            <leaf name="size" type="uint" range="1..3" help="Megabytes at which it is rotated"/>
            <leaf name="rotation" type="uint" range="2..19" help="Files to keep"/>
            <inert names="allow-duplicates"/>
          </container>
        </choice>
        <leaf name="source-address" type="ip-address" help="Send from this address"/>
        <inert names="filter rate-limit time-format"/>
        <unsupported names="transport"/>
      </list>
      <inert names="cache escape event-rate exclude facility-override file max-database-record
                    message-rate-limit profile rate-cap report root-streaming time-format traceoptions
                    utc-timestamp"/>
      <flag name="disable" help="Send nothing"/>
      <unsupported names="transport"/>
    </container>
  </under>

  <define name="severities">
    <value name="emergency" help="The system is unusable"/>
    <value name="alert" help="Needs action at once"/>
    <value name="critical" help="Critical conditions"/>
    <value name="error" help="Errors, which include screen alarms"/>
    <value name="warning" help="Warnings"/>
    <value name="notice" help="Unusual events"/>
    <value name="info" help="Ordinary events, which include sessions"/>
    <value name="debug" help="Everything"/>
    <value name="any" help="Everything"/>
    <value name="none" help="Nothing"/>
  </define>

  <define name="log-selection">
    <leaf name="any" help="The least severe record to take, of any facility">
      <use name="severities"/>
    </leaf>
    <leaf name="authorization" help="The same for logins"><use name="severities"/></leaf>
    <leaf name="change-log" help="The same for edits of the configuration"><use name="severities"/></leaf>
    <leaf name="daemon" help="The same for routing and other daemons"><use name="severities"/></leaf>
    <leaf name="interactive-commands" help="The same for commands and commits"><use name="severities"/></leaf>
    <leaf name="ntp" help="The same for NTP"><use name="severities"/></leaf>
    <leaf name="pfe" help="The same for the forwarder"><use name="severities"/></leaf>
    <leaf name="user" help="The same for flow and screen records"><use name="severities"/></leaf>
    <leaf name="match" type="text" help="Take only lines that match this expression; after !, the others"/>
    <leaf-list name="match-strings" type="text" help="Take only lines that hold one of these"/>
    <flag name="explicit-priority" help="Write the facility and severity in each plain record"/>
    <inert names="allow-duplicates conflict-log dfc external firewall ftp kernel local0 local1 local2 local3
                  local4 local5 local6 local7 security"/>
  </define>

  <define name="log-archive">
    <container name="archive" oneline="true" presence="true" help="How files are rotated">
      <leaf name="size" type="name" help="Bytes at which a file is rotated, from 64k to 1g"/>
      <leaf name="files" type="uint" range="1..1000" help="Old files to keep"/>
      <flag name="world-readable" fate="inert" help="Files are read only through `show log`"/>
      <flag name="no-world-readable" fate="inert" help="Files are read only through `show log`"/>
      <inert names="archive-sites binary-data no-binary-data start-time transfer-interval"/>
    </container>
  </define>

  <define name="log-origin">
    <leaf name="source-address" type="ip-address" help="Send from this address"/>
    <leaf name="routing-instance" type="name" suggest="routing-instances instance"
          help="Reach the server within this routing instance"/>
  </define>

  <define name="structured-data">
    <container name="structured-data" presence="true" help="Write RFC 5424 records with named fields">
      <flag name="brief" help="Leave out the plain text"/>
    </container>
  </define>

  <define name="stream-format">
    <leaf name="format" help="The form of each record">
      <value name="syslog" help="Plain text (the default)"/>
      <value name="sd-syslog" help="RFC 5424, with named fields"/>
      <unsupported names="binary protobuf welf"/>
    </leaf>
  </define>
</schema>
