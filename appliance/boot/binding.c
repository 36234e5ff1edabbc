#include "appliance/boot/binding.h"

#include "appliance/machine.h"
#include "common/array.h"
#include "common/process.h"

#define PROBE_SECONDS "45"

char *nic_option(const struct nic *nic)
{
	const char *prefix = nic->binding ? nic->binding->prefix : "";

	return g_strdup_printf("--port=%s=%s%s", nic_name(nic), prefix,
	                       g_str_equal(prefix, "pci:") ? nic->address : nic->interface);
}

static bool is_last_resort(const struct binding *binding)
{
	return !binding[1].name;
}

static bool is_overridden_to(const struct nic *nic, const struct binding *binding)
{
	return g_strcmp0(json_get_string(nic->port, "binding"), binding->name) == 0;
}

static void add_reason(struct nic *nic, const char *reason)
{
	if (!strstr(nic->reason->str, reason))
		g_string_append_printf(nic->reason, "%s%s", nic->reason->len ? "; " : "", reason);
}

static void note_failure(struct nic *nic, const GError *error)
{
	/* DPDK logs its whole attempt, and the forwarder's own verdict comes last. */
	const char *cause = g_strrstr(error->message, ": ");
	g_autofree char *reason =
		g_strdup_printf("%s failed%s", nic->binding->name, cause && cause[2] ? cause : "");

	add_reason(nic, reason);
	nic_release(nic);
}

/* Takes the first binding, from `binding` on, that attaches. */
static void attach_from(struct nic *nic, const struct binding *binding)
{
	for (;; binding++) {
		g_autoptr(GError) error = NULL;
		const char *obstacle =
			is_overridden_to(nic, binding) ? NULL : binding->obstacle(nic);

		nic->binding = binding;
		if (obstacle)
			add_reason(nic, obstacle);
		else if (binding->attach(nic, &error))
			return;
		else
			note_failure(nic, error);
	}
}

static const struct binding *first_choice(struct nic *nic)
{
	for (const struct binding *binding = bindings; binding->name; binding++)
		if (is_overridden_to(nic, binding)) {
			g_string_printf(nic->reason, "the operator chose %s", binding->name);
			return binding;
		}
	return bindings;
}

/* Whether the forwarder opens the first `count` NICs together, as it will have to. */
static bool probe(const GPtrArray *nics, unsigned count, unsigned workers, GError **error)
{
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	bool needed = false;

	g_strv_builder_add_many(builder, "timeout", PROBE_SECONDS, LIBEXEC_DIR "/savin-fwdd",
	                        "--probe", NULL);
	g_strv_builder_take(builder, g_strdup_printf("--workers=%u", workers));
	for (unsigned i = 0; i < count; i++) {
		const struct nic *nic = nics->pdata[i];
		if (!is_last_resort(nic->binding)) {
			g_strv_builder_take(builder, nic_option(nic));
			needed = true;
		}
	}

	g_auto(GStrv) argv = g_strv_builder_end(builder);
	return !needed || process_run((const char *const *)argv, error);
}

void nics_bind(const GPtrArray *nics, unsigned workers)
{
	array_foreach(struct nic, nic, nics)
		attach_from(nic, first_choice(nic));
	if (probe(nics, nics->len, workers, NULL))
		return;

	for (unsigned i = 0; i < nics->len; i++) {
		struct nic *nic = nics->pdata[i];
		GError *error = NULL;
		while (!is_last_resort(nic->binding) && !probe(nics, i + 1, workers, &error)) {
			note_failure(nic, error);
			g_clear_error(&error);
			attach_from(nic, nic->binding + 1);
		}
	}
}
