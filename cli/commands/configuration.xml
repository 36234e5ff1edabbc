<!-- Configuration mode. mgmtd reads and completes the words of a statement. -->
<commands>
  <command name="activate" action="change" rest="statement" help="Put an inactive statement back in force"/>
  <command name="annotate" action="change" rest="statement" help="Put a comment above a statement"/>
  <command name="copy" action="change" rest="statement" help="Copy a statement under a new name"/>
  <command name="deactivate" action="change" rest="statement" help="Keep a statement, but without effect"/>
  <command name="delete" action="delete" rest="statement" help="Remove a statement"/>
  <command name="insert" action="change" rest="statement" help="Move an entry before or after another"/>
  <command name="protect" action="change" rest="statement" help="Guard a statement against changes"/>
  <command name="rename" action="change" rest="statement" help="Give a statement a new name"/>
  <command name="replace" action="change" rest="statement" help="Replace a pattern in names and values"/>
  <command name="set" action="set" rest="statement" help="Add a statement, or change its value"/>
  <command name="unprotect" action="change" rest="statement" help="Allow changes to a statement again"/>
  <command name="wildcard" action="change" rest="statement" help="Delete by a pattern, or repeat a command over a range"/>

  <command name="edit" action="edit" rest="statement" help="Go down to a level"/>
  <command name="top" action="top" rest="configuration" help="Go to the top, or run one command there"/>
  <command name="up" action="up" rest="configuration" help="Go up, or run one command there">
    <argument name="levels" keyword="hidden" type="uint" help="How many levels"/>
  </command>
  <command name="exit" action="exit" help="Go back a level; at the top, leave configuration mode">
    <use name="mode"/>
  </command>
  <command name="quit" action="exit" help="Go back a level; at the top, leave configuration mode">
    <use name="mode"/>
  </command>

  <command name="show" action="show-configuration" rest="statement" help="Display the candidate"/>
  <command name="status" action="status" help="List the other users in configuration mode"/>
  <command name="update" action="update" help="Merge the latest commits into a private candidate"/>
  <command name="run" action="run" rest="operational" help="Run an operational command"/>
  <command name="cli" action="nothing"/>
  <command name="help" action="help" help="Find a statement">
    <command name="apropos" action="apropos-statement" help="Search the statements below this level">
      <argument name="topic" keyword="hidden" type="text" mandatory="true" help="Text to look for"/>
    </command>
  </command>

  <command name="commit" action="commit" help="Put the candidate in force">
    <flag name="and-quit" help="Leave configuration mode if it succeeds"/>
    <argument name="at" element="at-time" type="text" help="Commit later, at hh:mm or &quot;yyyy-mm-dd hh:mm&quot;"/>
    <flag name="check" help="Only check the candidate"/>
    <flag name="sessions" after="check" help="Also list the live sessions that a commit would cut"/>
    <argument name="comment" element="log" type="text" help="Text for the commit history"/>
    <flag name="confirmed" help="Roll back unless another commit follows in time"/>
    <argument name="minutes" element="confirm-timeout" keyword="hidden" after="confirmed" type="uint"
              range="1..65535" help="Minutes until the rollback (10 by default)"/>
    <flag name="full" help="Give every daemon its configuration, changed or not"/>
    <flag name="synchronize" help="Commit on every routing engine (there is one)"/>
  </command>

  <command name="rollback" action="rollback" help="Load an earlier configuration into the candidate">
    <use name="rollback"/>
  </command>

  <command name="load" help="Read configuration into the candidate">
    <command name="factory-default" action="load-factory-default" help="Start again from the factory default"/>
    <command name="merge" action="load" help="Add to what is there">
      <use name="source"/>
    </command>
    <command name="override" action="load" help="Discard what is there first">
      <use name="source"/>
    </command>
    <command name="patch" action="load" help="Apply the output of 'show | compare'">
      <use name="source"/>
    </command>
    <command name="replace" action="load" help="Merge, but replace what is tagged 'replace:'">
      <use name="source"/>
    </command>
    <command name="set" action="load" help="Run a list of set and delete commands">
      <use name="source"/>
    </command>
    <command name="update" action="load" help="Make the candidate equal to the text">
      <use name="source"/>
    </command>
  </command>

  <command name="save" action="save" help="Write this level of the candidate to a file">
    <argument name="filename" keyword="hidden" type="text" source="files" mandatory="true" help="A file">
      <value name="terminal" help="Print it instead"/>
    </argument>
  </command>

  <define name="mode">
    <flag name="configuration-mode" help="Leave configuration mode from any level"/>
  </define>
  <define name="rollback">
    <argument name="number" keyword="hidden" type="uint" range="0..100" source="rollbacks"
              help="How many commits back">
      <value name="rescue" help="The rescue configuration"/>
    </argument>
  </define>
  <define name="source">
    <argument name="filename" keyword="hidden" type="text" source="files" mandatory="true"
              help="A file in any syntax">
      <value name="terminal" help="Type or paste the text"/>
    </argument>
    <flag name="json" help="The text is JSON (which is detected anyway)"/>
    <flag name="relative" help="The text starts at this level"/>
  </define>
</commands>
