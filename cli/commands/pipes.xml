<!-- What may follow a "|". -->
<commands>
  <command name="append" action="append" help="Add the output to the end of a file">
    <use name="file"/>
  </command>
  <command name="compare" action="compare" help="Show how this differs from the committed configuration">
    <choice>
      <argument name="filename" keyword="hidden" type="text" source="files"
                help="Compare with the configuration in this file"/>
      <argument name="rollback" type="uint" range="0..100" source="rollbacks"
                help="Compare with an earlier one">
        <value name="rescue" help="The rescue configuration"/>
      </argument>
    </choice>
  </command>
  <command name="count" action="count" help="Count the lines"/>
  <command name="display" help="Show in another form">
    <command name="inheritance" action="display-inheritance" help="With groups expanded">
      <flag name="no-comments" help="Without saying where statements come from"/>
    </command>
    <command name="json" action="display-json" help="As JSON"/>
    <command name="omit" action="display-omit" help="With omitted statements (none ever are)"/>
    <command name="set" action="display-set" help="As set commands">
      <flag name="relative" help="Starting from this level"/>
    </command>
    <command name="xml" action="display-xml" help="As XML">
      <command name="rpc" action="display-rpc" help="The RPC that the command would send"/>
    </command>
  </command>
  <command name="except" action="except" help="Leave out the lines that match">
    <use name="pattern"/>
  </command>
  <command name="find" action="find" help="Start at the first line that matches">
    <use name="pattern"/>
  </command>
  <command name="grep" action="match">
    <use name="pattern"/>
  </command>
  <command name="last" action="last" help="Show only the end">
    <argument name="lines" keyword="hidden" type="uint" range="1..1000000"
              help="How many lines (one screen by default)"/>
  </command>
  <command name="match" action="match" help="Show only the lines that match">
    <use name="pattern"/>
  </command>
  <command name="no-more" action="no-more" help="Do not pause after each screen"/>
  <command name="refresh" action="refresh" help="Run again and again, until q or Ctrl-C">
    <argument name="interval" keyword="hidden" type="uint" range="1..604800"
              help="Seconds between runs (1 by default)"/>
  </command>
  <command name="save" action="save" help="Write the output to a file">
    <use name="file"/>
  </command>
  <command name="tee" action="tee" help="Write the output to a file, and show it too">
    <use name="file"/>
  </command>
  <command name="trim" action="trim" help="Cut columns from the start of each line">
    <argument name="columns" keyword="hidden" type="uint" mandatory="true" help="How many"/>
  </command>

  <define name="file">
    <argument name="filename" keyword="hidden" type="text" source="files" mandatory="true" help="A file"/>
  </define>
  <define name="pattern">
    <argument name="pattern" keyword="hidden" type="text" mandatory="true"
              help="A regular expression, in which case does not count"/>
  </define>
</commands>
