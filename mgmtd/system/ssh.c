/* [edit system services ssh], and the NETCONF that sshd serves too */
#include "common/accounts.h"
#include "mgmtd/system/plan.h"

#define NETCONF_PORT 830
/* A client that vanishes without a word must not keep the configuration locked. */
#define NETCONF_ALIVE_SECONDS 30

static const struct host_key {
	const char *type, *wanted, *refused, *listed;
	bool usual;
} host_keys[] = {
	{"ed25519", "ssh-ed25519", "no-ssh-ed25519", "ed25519", true},
	{"ecdsa", "ssh-ecdsa", "no-ssh-ecdsa", "ecdsa-sha2-nistp256", true},
	{"rsa", "ssh-rsa", "no-ssh-rsa", "rsa"},
};

/* Where OpenSSH has another name than Junos. */
static const char *const exchange_names[][2] = {
	{"dh-group1-sha1", "diffie-hellman-group1-sha1"},
	{"dh-group14-sha1", "diffie-hellman-group14-sha1"},
	{"group-exchange-sha1", "diffie-hellman-group-exchange-sha1"},
	{"group-exchange-sha2", "diffie-hellman-group-exchange-sha256"},
};

static json_t *plan_host_keys(const struct node *ssh, struct report *report)
{
	const struct node *flags = node_get(ssh, "hostkey-algorithm");
	g_autoptr(json_t) named = json_array(), usual = json_array();

	for (const struct host_key *key = host_keys; key < host_keys + G_N_ELEMENTS(host_keys);
	     key++) {
		bool listed = node_has(node_get(ssh, "hostkey-algorithm-list"), key->listed);

		if (node_has(flags, key->wanted) || listed)
			json_array_append_new(named, json_string(key->type));
		if (!node_has(flags, key->refused) && key->usual)
			json_array_append_new(usual, json_string(key->type));
	}
	if (!json_array_size(named) && !json_array_size(usual))
		report_error(report, flags, "this leaves no host key; add 'ssh-rsa'");
	return json_incref(json_array_size(named) ? named : usual);
}

static json_t *plan_exchanges(const struct node *ssh)
{
	json_t *names = plan_values(ssh, "key-exchange"), *name;
	size_t i;

	json_array_foreach(names, i, name)
		for (size_t row = 0; row < G_N_ELEMENTS(exchange_names); row++)
			if (g_str_equal(json_string_value(name), exchange_names[row][0]))
				json_string_set(name, exchange_names[row][1]);
	return names;
}

static json_t *plan_listener(const struct node *service, unsigned port, unsigned alive_seconds)
{
	return json_pack("{si si si si}", "port", service ? node_uint(service, "port", port) : 0,
	                 "alive_count", node_uint(service, "client-alive-count-max", 3),
	                 "alive_interval",
	                 node_uint(service, "client-alive-interval", alive_seconds), "rate_limit",
	                 node_uint(service, "rate-limit", 0));
}

json_t *plan_connection_limits(const struct node *config)
{
	const struct node *ssh = node_get(config, "system services ssh");
	const struct node *netconf = node_get(config, "system services netconf ssh");

	return json_pack("[{si si} {si si}]", "port", node_uint(ssh, "port", SSH_PORT), "limit",
	                 node_uint(ssh, "connection-limit", 0), "port",
	                 node_uint(netconf, "port", NETCONF_PORT), "limit",
	                 node_uint(netconf, "connection-limit", 0));
}

json_t *plan_ssh(const struct node *config, struct report *report)
{
	const struct node *ssh = node_get(config, "system services ssh");
	const struct node *netconf = node_get(config, "system services netconf ssh");
	if (!ssh && !netconf)
		return NULL;

	const char *root_login = node_string(ssh, "root-login", "deny-password");
	bool no_passwords = node_has(ssh, "no-passwords");
	json_t *plan = plan_listener(ssh, SSH_PORT, 0);

	json_object_update_new(
		plan, json_pack("{sb sb sb sb si}", "root_keys", !g_str_equal(root_login, "deny"),
	                        "root_password", g_str_equal(root_login, "allow"), "passwords",
	                        !node_has(ssh, "no-password-authentication") && !no_passwords,
	                        "keys", !node_has(ssh, "no-public-keys"), "sessions",
	                        node_uint(ssh, "max-sessions-per-connection", 10)));
	json_object_update_new(
		plan, json_pack("{so so so so sI si}", "ciphers", plan_values(ssh, "ciphers"),
	                        "macs", plan_values(ssh, "macs"), "exchanges", plan_exchanges(ssh),
	                        "host_keys", plan_host_keys(ssh, report), "rekey_bytes",
	                        (json_int_t)node_uint(ssh, "rekey data-limit", 0), "rekey_minutes",
	                        node_uint(ssh, "rekey time-limit", 0)));
	if (netconf)
		json_object_set_new(plan, "netconf",
		                    plan_listener(netconf, NETCONF_PORT, NETCONF_ALIVE_SECONDS));
	return plan;
}
