#include "fwdd/show/row.h"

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
