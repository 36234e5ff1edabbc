/* Building a row of an answer, whose members become XML elements. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Does nothing for NULL. */
void put_text(json_t *object, const char *element, const char *text);
void put_number(json_t *object, const char *element, uint64_t number);
void put_flag(json_t *object, const char *element, bool present);
/* A new object, added as one more `element`. */
json_t *put_child(json_t *object, const char *element);
/* One more `element` that holds this text. */
void put_another(json_t *object, const char *element, const char *text);
