<schema>
  <under path="system">
    <leaf name="max-configuration-rollbacks" type="uint" range="0..100"
          help="Earlier configurations to keep (49 by default)"/>
  </under>
</schema>
