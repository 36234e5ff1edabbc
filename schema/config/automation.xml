<schema>
  <under path="system services">
    <container name="prometheus" presence="true" help="Serve metrics over HTTP, in the default instance">
      <leaf name="port" type="uint" range="1024..65535" help="TCP port to listen on (9100 by default)"/>
      <leaf-list name="allowed-sources" type="ip-prefix" order="sorted"
                 help="Who may ask (anyone who can reach the port, by default)"/>
    </container>
  </under>

  <under path="system">
    <container name="archival" help="Copies that are kept elsewhere">
      <container name="configuration" help="Copies of the configuration">
        <flag name="transfer-on-commit" help="Send one after each commit"/>
        <list name="archive-sites" block="true" oneline="true" order="entered" secret="true"
              help="Where to send them; the first site that takes a copy ends the search">
          <key type="text" help="scp://USER@HOST[:PORT]/FOLDER, or the same with sftp"/>
          <leaf name="password" type="secret" secret="true" help="The user's password there"/>
        </list>
        <inert names="transfer-interval"/>
        <unsupported names="routing-instance"/>
      </container>
    </container>
  </under>

  <under path="security">
    <container name="ssh-known-hosts" help="The SSH servers that the router trusts">
      <list name="host" help="A server">
        <key type="name" help="Its name or address, as the archive site has it"/>
        <leaf name="rsa-key" type="text" help="Its RSA key, in base64"/>
        <leaf name="ecdsa-sha2-nistp256-key" type="text" help="Its 256-bit ECDSA key, in base64"/>
        <leaf name="ecdsa-sha2-nistp384-key" type="text" help="Its 384-bit ECDSA key, in base64"/>
        <leaf name="ecdsa-sha2-nistp521-key" type="text" help="Its 521-bit ECDSA key, in base64"/>
        <leaf name="ed25519-key" type="text" help="Its Ed25519 key, in base64"/>
        <inert names="dsa-key rsa1-key"/>
      </list>
    </container>
  </under>
</schema>
