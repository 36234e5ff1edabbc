/* What daemons tell each other: a request to the forwarder, a record for the log, or
 * a DHCP client's lease. */
#include "common/array.h"
#include "common/lease_file.h"
#include "logging/logd/format.h"
#include "network/lease.h"
#include "schema/load.h"
#include "schema/op/command.h"
#include "tests/fuzz/requests.h"
#include "tests/fuzz/text.h"
#include "tests/fuzz/traffic.h"

#include <glib/gstdio.h>
#include <sys/mman.h>

#define CLIENT "ge-0/0/0.0"

static const char clients[] =
	"set interfaces " CLIENT " family inet dhcp\n"
	"set interfaces " CLIENT " family inet6 dhcpv6-client client-type stateful\n"
	"set interfaces " CLIENT " family inet6 dhcpv6-client client-ia-type [ ia-na ia-pd ]\n"
	"set interfaces " CLIENT " family inet6 dhcpv6-client client-identifier duid-type duid-ll\n"
	"set interfaces " CLIENT
	" family inet6 dhcpv6-client update-router-advertisement interface ge-0/0/1.0\n"
	"set interfaces ge-0/0/1.0 family inet6\n"
	"set interfaces ge-0/0/1.0 family inet address 10.0.0.1/24\n";

static const char *const seeds[] = {
	"{\"process\": \"mgd\", \"tag\": \"UI_COMMIT\", \"facility\": \"pfe\", \"severity\": 5, "
	"\"text\": \"User '{username}' {n}\", \"fields\": {\"username\": \"a\\n\\\"]\", \"n\": "
	"1}}\n",
	"[" LEASE_GROUP "]\n" LEASE_ADDRESS "=192.0.2.9\n" LEASE_LENGTH "=24\n" LEASE_GATEWAYS
	"=192.0.2.1 192.0.2.2\n" LEASE_SERVER "=192.0.2.1\n" LEASE_NAME_SERVERS
	"=192.0.2.53 192.0.2.54\n" LEASE_DOMAIN "=example.net\n" LEASE_SECONDS "=600\n",
	"[" LEASE_GROUP "]\n" LEASE6_ADDRESS "=2001:db8::9\n" LEASE6_PREFIX
	"=2001:db8:100::\n" LEASE6_LENGTH "=56\n" GATEWAY6_ADDRESS "=fe80::1\n" GATEWAY6_SECONDS
	"=1800\n",
	"{\"request\": \"get-security-explanation\", \"interface\": \"" LAN
	"\", \"protocol\": \"6\", "
	"\"source-ip\": \"10.0.0.2\", \"destination-ip\": \"198.51.100.1\", \"destination-port\": "
	"\"21\"}\n",
	"{\"request\": \"match-firewall-policies\", \"from-zone\": \"lan\", \"to-zone\": \"wan\", "
	"\"protocol\": \"1\", \"source-ip\": \"10.0.0.2\", \"destination-ip\": \"198.51.100.1\"}\n",
	"{\"request\": \"monitor-traffic\", \"interface\": \"ge-0/0/0\", \"filter\": "
	"\"BgAAAAAABAA=\"}\n",
};

static struct scene scene;
static struct tree *configuration;
static char *lease_folder;
static int lease_fd;

/* A request with each argument that its command has. */
static void seed_requests(const struct command *command)
{
	static const char *const values[] = {"lan", "17", "10.0.0.0/8", LAN, "10.0.0.2"};

	array_foreach(const struct command, child, command->commands)
		seed_requests(child);
	if (!command->rpc || !forwarder_answers(command->rpc))
		return;
	seed_text(kept_printf("{\"request\": \"%s\"}\n", command->rpc));
	array_foreach(const struct parameter, parameter, command->parameters) {
		char *value = NULL;

		for (size_t i = 0; !parameter->is_flag && !value && i < G_N_ELEMENTS(values); i++)
			value = parameter_check(parameter, values[i], NULL);
		seed_text(kept_printf("{\"request\": \"%s\", \"%s\": \"%s\"}\n", command->rpc,
		                      parameter->element, value ?: ""));
		g_free(value);
	}
}

/* Both of the client's files are links to one file in memory. */
static void make_lease_files(void)
{
	g_autoptr(report_t) report = report_new();

	configuration = tree_effective_from_text(clients, report);
	expect(configuration, "%s", report_errors_text(report));

	g_autoptr(network_t) network = network_read(tree_root(configuration), NULL, report);
	lease_fd = memfd_create("lease", 0);
	lease_folder = g_dir_make_tmp(NULL, NULL);
	for (const char *const *end = (const char *[]){"", LEASE6_SUFFIX, NULL}; *end; end++)
		expect(symlink(kept_printf("/proc/self/fd/%d", lease_fd),
		               kept_printf("%s/%s%s", lease_folder,
		                           network_unit(network, CLIENT)->linux_name, *end)) == 0,
		       "cannot write in %s", lease_folder);
}

void fuzz_start(void)
{
	static struct command *commands;

	commands = commands_load();
	scene = scene_new(AF_INET, &busy_firewall);
	traffic_begin(&scene);
	for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++)
		seed_text(seeds[i]);
	seed_requests(commands);
	make_lease_files();
	traffic_end();
}

static void adopt_lease(const uint8_t *bytes, size_t size)
{
	g_autoptr(report_t) report = report_new();
	g_autoptr(network_t) network = network_read(tree_root(configuration), NULL, report);

	expect(ftruncate(lease_fd, 0) == 0 && pwrite(lease_fd, bytes, size, 0) >= 0, "no memory");
	network_adopt_leases(network, lease_folder);
	expect(!network_leases_changed(network, lease_folder), "a lease would be adopted for ever");
}

static void format_record(const json_t *record)
{
	g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(0);
	g_autoptr(json_t) sink = json_pack("{sb}", "priority", true);

	if (!record_is_sound(record))
		return;

	g_autofree char *plain = format_plain(record, time, "host", sink);
	g_autofree char *structured = format_structured(record, time, "host", false);
	expect(!strchr(plain, '\n') && !strchr(structured, '\n'), "a record breaks its line");
}

static void answer(const json_t *request)
{
	traffic_begin(&scene);
	rig_send(LAN, syn("10.0.0.2:1024", "198.51.100.1:21"));
	rig_send(DMZ, ping("10.2.0.2:7", "198.51.100.1"));
	rig_send(TENANT, udp("10.0.0.2:1024", "10.1.0.2:53"));
	ask_forwarder(request);
	traffic_end();
}

void fuzz_one(const uint8_t *bytes, size_t size)
{
	g_autoptr(json_t) message = json_loadb((const char *)bytes, size, 0, NULL);

	if (size && *bytes == '[')
		adopt_lease(bytes, size);
	if (forwarder_answers(json_get_string(message, "request")))
		answer(message);
	else if (message)
		format_record(message);
}
