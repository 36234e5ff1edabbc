<schema>
  <container name="policy-options" help="Routing policies, and the lists that they match">
    <unsupported names="as-path as-path-group community condition damping policy-statement prefix-list
                        route-filter-list"/>
  </container>
</schema>
