# ansible-playbook -i ROUTER, -u USER --ask-pass playbook.yml
- hosts: all
  gather_facts: false
  vars:
    ansible_connection: ansible.netcommon.netconf
    ansible_network_os: junipernetworks.junos.junos
  tasks:
    - name: Describe the uplink
      junipernetworks.junos.junos_config:
        lines:
          - set interfaces ge-0/0/1 description uplink
          - delete interfaces ge-0/0/1 disable
        comment: by the playbook
      register: change

    - name: Look at the result
      junipernetworks.junos.junos_command:
        commands: [show version, show configuration interfaces, show arp | display json]
      register: shown
