/* An sshd in each instance that has a unit. fwdd decides which zones may reach it. */
#include "common/accounts.h"
#include "common/error.h"
#include "common/file.h"
#include "common/netns.h"
#include "common/process.h"
#include "common/service.h"
#include "mgmtd/priv/priv.h"

#include <stdio.h>

#define SSHD_CONFIG "/etc/ssh/sshd_config"
#define HOST_KEY_DIR STATE_DIR "/ssh"

static const char *const host_key_types[] = {"ed25519", "ecdsa"};

/* A key gets its name only once it is on the disk, so a power cut leaves no empty one. */
static bool make_host_key(const char *type, const char *path, GError **error)
{
	const char *draft = HOST_KEY_DIR "/draft";

	if (g_file_test(path, G_FILE_TEST_EXISTS))
		return true;
	unlink(draft);
	if (!folder_make(HOST_KEY_DIR, 0, 0, 0700, error) ||
	    !process_run(ARGV("ssh-keygen", "-q", "-N", "", "-C", "", "-t", type, "-f", draft),
	                 error) ||
	    !process_run(ARGV("sync", draft), error))
		return false;
	unlink(HOST_KEY_DIR "/draft.pub");
	if (rename(draft, path) < 0)
		return fail_errno(error, "cannot keep the host key %s", path);
	return process_run(ARGV("sync", HOST_KEY_DIR), error);
}

/* A Match lasts to the end of the file, so this comes last. */
static void append_ports(GString *text, const json_t *ssh)
{
	const json_t *netconf = json_object_get(ssh, "netconf");
	json_int_t cli_port = json_get_integer(ssh, "port"),
		   port = json_get_integer(netconf, "port");

	if (cli_port)
		g_string_append_printf(text, "Port %lld\n", cli_port);
	if (!netconf)
		return;
	/* sshd gives the subsystem's command to the login shell, which is the CLI. */
	g_string_append(text, "Subsystem netconf netconf\n");
	if (port != cli_port)
		g_string_append_printf(
			text,
			"Port %lld\nMatch LocalPort %lld\nForceCommand netconf\nPermitTTY no\n"
			"ClientAliveCountMax %lld\nClientAliveInterval %lld\n",
			port, port, json_get_integer(netconf, "alive_count"),
			json_get_integer(netconf, "alive_interval"));
}

static char *config_text(const json_t *ssh, GError **error)
{
	g_autoptr(GString) text = g_string_new("UsePAM no\n"
	                                       "PermitEmptyPasswords no\n"
	                                       "KbdInteractiveAuthentication no\n"
	                                       "DisableForwarding yes\n"
	                                       "PermitUserRC no\n"
	                                       "PrintMotd no\n"
	                                       "PrintLastLog no\n"
	                                       "DebianBanner no\n"
	                                       "PidFile none\n"
	                                       "AuthorizedKeysFile " AUTHORIZED_KEYS_DIR "/%u\n");
	const char *root_login = json_get_bool(ssh, "root_password") ? "yes"
	                         : json_get_bool(ssh, "root_keys")   ? "prohibit-password"
	                                                             : "no";

	g_string_append_printf(
		text,
		"PermitRootLogin %s\nPasswordAuthentication %s\n"
		"ClientAliveCountMax %lld\nClientAliveInterval %lld\nMaxSessions %lld\n",
		root_login, json_get_bool(ssh, "passwords") ? "yes" : "no",
		json_get_integer(ssh, "alive_count"), json_get_integer(ssh, "alive_interval"),
		json_get_integer(ssh, "sessions"));
	for (size_t i = 0; i < G_N_ELEMENTS(host_key_types); i++) {
		g_autofree char *path =
			g_strconcat(HOST_KEY_DIR "/", host_key_types[i], "_key", NULL);
		if (!make_host_key(host_key_types[i], path, error))
			return NULL;
		g_string_append_printf(text, "HostKey %s\n", path);
	}
	append_ports(text, ssh);
	return g_string_free_and_steal(g_steal_pointer(&text));
}

static bool write_config(const json_t *ssh, bool *changed, GError **error)
{
	g_autofree char *old = NULL, *new = config_text(ssh, error);

	g_file_get_contents(SSHD_CONFIG, &old, NULL, NULL);
	*changed = g_strcmp0(old, new) != 0;
	return new && (!*changed || file_write(SSHD_CONFIG, new, 0600, error));
}

static bool apply_in(const char *instance, bool wanted, bool changed, GError **error)
{
	g_autofree char *service = g_strconcat("sshd-", instance, NULL);
	g_autofree char *path = netns_path(instance);
	g_autofree char *namespace = g_strconcat("--net=", path, NULL);

	if (!wanted)
		return service_remove(service, error);
	if (changed && service_exists(service))
		service_reload(service);
	return service_add(service, ARGV("nsenter", namespace, "/usr/sbin/sshd", "-D", "-e"),
	                   error);
}

bool sshd_apply(const json_t *ssh, const json_t *instances, GError **error)
{
	g_auto(GStrv) others = namespaces_list();
	bool changed = false;

	if ((ssh && !write_config(ssh, &changed, error)) ||
	    !apply_in(DEFAULT_INSTANCE_LINUX_NAME, ssh, changed, error))
		return false;
	for (char **name = others; *name; name++) {
		const json_t *links = json_object_get(find_named(instances, *name), "links");
		if (!apply_in(*name, ssh && json_array_size(links) > 0, changed, error))
			return false;
	}
	return true;
}
