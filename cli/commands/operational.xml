<!-- What the CLI does itself in operational mode. The rest of that mode is in schema/op. -->
<commands>
  <command name="cli" action="nothing"/>
  <command name="configure" action="configure" help="Change the configuration">
    <use name="candidate"/>
  </command>
  <command name="edit" action="configure">
    <use name="candidate"/>
  </command>
  <command name="exit" action="log-out" help="End the session"/>
  <command name="quit" action="log-out" help="End the session"/>

  <command name="netconf" action="netconf" help="Speak NETCONF for the rest of this session">
    <flag name="need-trailer" help="End each message with a delimiter (it always is)"/>
  </command>
  <command name="xml-mode" action="netconf">
    <flag name="netconf" help="Speak NETCONF (it always is)"/>
    <flag name="need-trailer" help="End each message with a delimiter (it always is)"/>
  </command>

  <command name="help" action="help" help="Find a command">
    <command name="apropos" action="apropos-command" help="Search the commands and their help">
      <argument name="topic" keyword="hidden" type="text" mandatory="true" help="Text to look for"/>
    </command>
  </command>

  <command name="install" help="Put Savin on a disk">
    <command name="image" action="install" help="The same as request system install"/>
  </command>
  <command name="request">
    <command name="system">
      <command name="install" action="install"/>
    </command>
  </command>

  <command name="set" help="Change how this session behaves">
    <command name="cli" help="Settings of the CLI">
      <command name="complete-on-space" action="set-complete-on-space"
               help="Whether a space completes a word">
        <argument name="state" keyword="hidden" mandatory="true" help="On or off">
          <value name="off" help="A space is only a space"/>
          <value name="on" help="A space completes the word before it"/>
        </argument>
      </command>
      <command name="directory" action="set-directory" help="Where file names start from">
        <argument name="directory" keyword="hidden" type="text" source="files" mandatory="true"
                  help="A directory"/>
      </command>
      <command name="idle-timeout" action="set-idle-timeout" help="End the session when it is idle">
        <argument name="minutes" keyword="hidden" type="uint" range="0..10000" mandatory="true"
                  help="Minutes, or 0 for never"/>
      </command>
      <command name="prompt" action="set-prompt" help="The prompt of operational mode">
        <argument name="prompt" keyword="hidden" type="text" mandatory="true" help="Its text"/>
      </command>
      <command name="screen-length" action="set-screen-length" help="Lines on a screen">
        <argument name="length" keyword="hidden" type="uint" range="0..100000" mandatory="true"
                  help="Lines, or 0 to turn the pager off"/>
      </command>
      <command name="screen-width" action="set-screen-width" help="Characters on a line">
        <argument name="width" keyword="hidden" type="uint" range="0..1024" mandatory="true"
                  help="Characters, or 0 for the widest"/>
      </command>
      <command name="timestamp" action="set-timestamp" help="Print the time before each command">
        <choice>
          <flag name="disable" help="Stop printing it"/>
          <argument name="format" type="text" help="How to print it, as for strftime"/>
        </choice>
      </command>
    </command>
  </command>

  <command name="show">
    <command name="cli" action="show-cli" help="Settings of this session">
      <command name="directory" action="show-directory" help="Where file names start from"/>
      <command name="history" action="show-history" help="The commands typed so far">
        <argument name="count" keyword="hidden" type="uint" help="Only this many of the latest"/>
      </command>
    </command>
    <command name="configuration" action="show-configuration" rest="committed-statement"
             help="The committed configuration"/>
  </command>

  <define name="candidate">
    <choice>
      <flag name="exclusive" help="Lock the shared candidate against other users"/>
      <flag name="private" help="Edit a candidate of your own"/>
    </choice>
  </define>
</commands>
