#include "fwdd/show/answer.h"

#include "common/error.h"

bool answer_with(struct request *request, bool (*run)(struct answer *answer, GError **error),
                 GError **error)
{
	struct answer answer = {request, forwarder_hold_snapshot(request->forwarder)};

	if (!answer.snapshot)
		return fail(error, "the forwarder has no configuration yet; try again shortly");
	bool succeeded = run(&answer, error);
	forwarder_release_snapshot(request->forwarder, answer.snapshot);
	return succeeded;
}

static void send_row(struct answer *answer, json_t *row)
{
	if (!channel_send(answer->request->channel, row))
		answer->abandoned = true;
}

void answer_open(struct answer *answer, const char *element)
{
	send_row(answer, json_pack("{ss}", "open", element));
}

void answer_close(struct answer *answer)
{
	send_row(answer, json_pack("{sb}", "close", true));
}

void answer_write(struct answer *answer, const char *element, json_t *value)
{
	send_row(answer, json_pack("{s{so}}", "write", element, value));
}

const char *answer_argument(const struct answer *answer, const char *name)
{
	return json_get_string(answer->request->arguments, name);
}

bool answer_selects(const struct answer *answer, const char *name, const char *value)
{
	const char *wanted = answer_argument(answer, name);
	return !wanted || g_strcmp0(wanted, value) == 0;
}

bool answer_zone(const struct answer *answer, const char *name, const struct zone **zone,
                 GError **error)
{
	const char *text = answer_argument(answer, name);

	*zone = snapshot_zone_named(answer->snapshot, text);
	return *zone || !text ||
	       fail(error, "there is no zone '%s'; 'show security zones terse' lists them", text);
}

void put_text(json_t *object, const char *element, const char *text)
{
	if (text)
		json_object_set_new_nocheck(object, element, json_string(text));
}

void put_number(json_t *object, const char *element, uint64_t number)
{
	json_object_set_new_nocheck(object, element, json_integer(number));
}

void put_flag(json_t *object, const char *element, bool present)
{
	if (present)
		json_object_set_new_nocheck(object, element, json_true());
}

static void append(json_t *object, const char *element, json_t *value)
{
	if (!json_object_get(object, element))
		json_object_set_new_nocheck(object, element, json_array());
	json_array_append_new(json_object_get(object, element), value);
}

json_t *put_child(json_t *object, const char *element)
{
	json_t *child = json_object();

	append(object, element, child);
	return child;
}

void put_another(json_t *object, const char *element, const char *text)
{
	append(object, element, json_string(text));
}
