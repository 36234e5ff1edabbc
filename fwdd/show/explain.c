/* `show security explain`. */
#include "common/error.h"
#include "fwdd/show/flow_arguments.h"
#include "fwdd/show/show.h"
#include "fwdd/show/steps.h"

static const struct unit *first_core_unit(const struct snapshot *snapshot)
{
	list_foreach(unit, snapshot->units)
		if (unit->mpls && !unit->disabled && unit->port != PORT_ABSENT)
			return unit;
	return NULL;
}

static const struct ethernet_port *switch_port_named(const struct snapshot *snapshot,
                                                     const char *unit)
{
	list_foreach(port, snapshot->ethernet.ports) {
		g_autofree char *name = g_strconcat(port->name, ".0", NULL);

		if (port->switching.enabled && g_strcmp0(name, unit) == 0)
			return port;
	}
	return NULL;
}

static bool read_ingress(const struct answer *answer, struct trial *trial, GError **error)
{
	const char *unit = answer_argument(answer, "interface");
	const char *vrf = answer_argument(answer, "vrf");

	if (!unit && !vrf)
		return fail(error, "say where the packet arrives, with interface or vrf");
	trial->port = vrf ? NULL : switch_port_named(trial->snapshot, unit);
	if (trial->port) {
		trial->vlan_id =
			number_argument(answer, "vlan-id", trial->port->switching.untagged_vlan);
		trial->unit = trial->vlan_id ? snapshot_unit_on(trial->snapshot, SWITCH_SLOT,
		                                                trial->vlan_id)
		                             : NULL;
		return true;
	}
	if (answer_argument(answer, "vlan-id"))
		return fail(error, "vlan-id is for an interface of 'family ethernet-switching'");
	trial->vrf = snapshot_instance_named(trial->snapshot, vrf);
	if (vrf && (!trial->vrf || !trial->vrf->table_label))
		return fail(error,
		            "there is no VRF '%s'; for an unlabelled packet, give its interface",
		            vrf);

	trial->unit = unit ? snapshot_unit_named(trial->snapshot, unit)
	                   : first_core_unit(trial->snapshot);
	if (!unit && !trial->unit)
		return fail(error,
		            "no working unit has family mpls, so no labelled packet can arrive");
	if (!trial->unit || trial->unit->loopback)
		return fail(error,
		            "%s is not a unit of a data port; 'show interfaces terse' lists them",
		            unit);
	return true;
}

bool read_question(const struct answer *answer, struct trial *trial, GError **error)
{
	return read_ingress(answer, trial, error) &&
	       read_flow_arguments(answer, &trial->flow, error);
}

static void run_on_worker(struct worker *worker, void *trial)
{
	trial_run(worker, trial);
}

ANSWER(show_explanation)
{
	struct trial trial = {.snapshot = answer_subject(answer), .fib = answer->routes};

	if (!read_question(answer, &trial, error))
		return false;
	forwarder_visit(answer->request->forwarder, 0, run_on_worker, &trial);

	json_t *steps = trial_steps(&trial);
	if (answer->candidate)
		put_text(steps, "note",
		         "This is for the candidate. Routes that protocols have learned are as "
		         "they are now.");
	answer_write(answer, "security-explanation", steps);
	return true;
}
