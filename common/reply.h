/* An XML reply, written as it is produced.
 *
 * Text is escaped, and whatever XML cannot carry becomes U+FFFD, so any string
 * is safe here. Once the sink refuses, writes do nothing. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct reply;

/* Takes the next bytes, blocking if it must. Returns false if no more are wanted. */
typedef bool reply_sink_fn(const char *bytes, size_t size, void *context);

struct reply *reply_new(reply_sink_fn *sink, void *context);
/* Closes what is open, flushes and frees. */
void reply_finish(struct reply *reply);

void reply_open(struct reply *reply, const char *element);
void reply_attribute(struct reply *reply, const char *name, const char *value);
void reply_content(struct reply *reply, const char *text);
void reply_close(struct reply *reply);

/* How many elements are open, and closing back to such a depth. */
unsigned reply_depth(const struct reply *reply);
void reply_close_to(struct reply *reply, unsigned depth);

/* Whole elements. reply_text writes nothing for NULL. */
void reply_text(struct reply *reply, const char *element, const char *text);
void reply_printf(struct reply *reply, const char *element, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
void reply_uint(struct reply *reply, const char *element, uint64_t value);
void reply_flag(struct reply *reply, const char *element);

/* Hands over what is written so far, for output that must show at once. */
void reply_flush(struct reply *reply);

/* Whether nothing has been put inside the innermost open element. */
bool reply_is_empty(const struct reply *reply);

/* Asks the writer to end soon. Any thread may call it. Writes still reach the sink. */
void reply_cancel(struct reply *reply);

/* False once the sink refuses or the reply is cancelled. A long listing then stops. */
bool reply_wanted(const struct reply *reply);
