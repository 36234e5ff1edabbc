<schema>
  <words usage="value single" names="description location contact"/>
  <words usage="named ordered" names="term rule policy"/>
  <words usage="values ordered" names="import export members"/>
</schema>
