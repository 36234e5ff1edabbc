<!-- The operational commands that act with the user's own files or terminal. -->
<commands>
  <command name="file" help="Work with files">
    <command name="copy" action="file-copy" help="Copy a file, also from or to another host">
      <argument name="source" keyword="hidden" type="text" source="files" mandatory="true"
                help="A file, USER@HOST:PATH, or an http, https, ftp or scp URL"/>
      <argument name="destination" keyword="hidden" type="text" source="files" mandatory="true"
                help="The same, or a folder"/>
      <use name="instance"/>
    </command>
    <command name="delete" action="file-delete" help="Delete files">
      <argument name="path" keyword="hidden" type="text" source="files" mandatory="true"
                help="A file; * matches any text"/>
    </command>
    <command name="list" action="file-list" help="List files">
      <argument name="path" keyword="hidden" type="text" source="files" help="A file or a folder"/>
      <flag name="detail" help="With modes, sizes and times"/>
    </command>
    <command name="rename" action="file-rename" help="Rename a file">
      <argument name="source" keyword="hidden" type="text" source="files" mandatory="true" help="A file"/>
      <argument name="destination" keyword="hidden" type="text" source="files" mandatory="true"
                help="Its new name"/>
    </command>
    <command name="show" action="file-show" help="Print a file">
      <argument name="filename" keyword="hidden" type="text" source="files" mandatory="true" help="A file"/>
    </command>
  </command>

  <command name="monitor">
    <command name="list" action="monitor-list" help="The logs that are being shown"/>
    <command name="start" action="monitor-start" help="Show a log's new lines as they come">
      <argument name="filename" keyword="hidden" type="name" suggest="system syslog file" mandatory="true"
                help="A log, such as messages"/>
    </command>
    <command name="stop" action="monitor-stop" help="Stop showing one log, or all">
      <argument name="filename" keyword="hidden" type="name" suggest="system syslog file" help="A log"/>
    </command>
  </command>

  <command name="request">
    <command name="support" help="For those who help you">
      <command name="information" action="support-information"
               help="The router's state and configuration, without secrets"/>
    </command>
  </command>

  <command name="ssh" action="ssh" help="Log in to another host">
    <argument name="host" keyword="hidden" type="name" mandatory="true" help="HOST or USER@HOST"/>
    <choice>
      <flag name="inet" help="Use the name's IPv4 address"/>
      <flag name="inet6" help="Use its IPv6 address"/>
    </choice>
    <argument name="interface" type="unit-name" help="Connect from this unit's address, in its instance"/>
    <argument name="port" type="uint" range="1..65535" help="TCP port (22 by default)"/>
    <use name="instance"/>
    <argument name="source" type="ip-address" help="Connect from this address of the router"/>
  </command>

  <command name="start" help="Start a program">
    <command name="shell" action="start-shell" help="A Unix shell, with your own rights">
      <argument name="command" type="text" help="Run just this"/>
    </command>
  </command>

  <define name="instance">
    <argument name="routing-instance" type="name" suggest="routing-instances instance"
              help="Connect within this routing instance"/>
  </define>
</commands>
