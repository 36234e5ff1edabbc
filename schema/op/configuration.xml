<commands>
  <command name="show">
    <command name="system" help="The box itself">
      <command name="commit" rpc="get-commit-information" help="Who committed what, and when">
        <command name="revision" rpc="get-commit-revision-information" help="The latest commit">
          <flag name="detail" help="With who made it, and when"/>
        </command>
      </command>
      <command name="configuration" help="Saved configurations">
        <command name="archival" rpc="get-configuration-archival-information"
                 help="Copies that wait to be sent to an archive site"/>
        <command name="rescue" rpc="get-rescue-information" help="The rescue configuration">
          <use name="format"/>
        </command>
      </command>
      <command name="rollback" rpc="get-rollback-information" help="An earlier configuration">
        <argument name="rollback" keyword="hidden" type="uint" range="0..100" mandatory="true"
                  help="How many commits back"/>
        <argument name="compare" type="uint" range="0..100"
                  help="Show only how it differs from this rollback"/>
        <use name="format"/>
      </command>
    </command>
  </command>

  <command name="clear">
    <command name="system" help="The box itself">
      <command name="commit" rpc="clear-system-commit" help="Cancel a 'commit at'"/>
    </command>
  </command>

  <command name="request">
    <command name="system" help="The box itself">
      <command name="configuration" help="Saved configurations">
        <command name="rescue" help="The configuration that 'rollback rescue' loads">
          <command name="delete" rpc="request-delete-rescue-configuration" help="Delete it"/>
          <command name="save" rpc="request-save-rescue-configuration"
                   help="Make it a copy of the committed configuration"/>
        </command>
      </command>
    </command>
  </command>

  <define name="format">
    <argument name="format" help="Syntax to show it in">
      <value name="text" help="Curly braces"/>
      <value name="set" help="Set commands"/>
      <value name="xml" help="XML"/>
      <value name="json" help="JSON"/>
    </argument>
  </define>
</commands>
