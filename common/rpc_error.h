/* Failures that a program can tell apart, as NETCONF's <rpc-error> names them. */
#pragma once

#include "common/reply.h"

enum error_tag {
	TAG_OPERATION_FAILED,
	TAG_ACCESS_DENIED,
	TAG_INVALID_VALUE,
	TAG_LOCK_DENIED,
	TAG_MALFORMED_MESSAGE,
	TAG_MISSING_ELEMENT,
	TAG_OPERATION_NOT_SUPPORTED,
	TAG_TOO_BIG,
	TAG_UNKNOWN_ELEMENT,
};

/* Like fail(). `subject` is the element or word at fault, or NULL; with
 * TAG_LOCK_DENIED, it is the number of the session that is in the way. */
bool refuse(GError **error, enum error_tag tag, const void *subject, const char *format, ...)
	G_GNUC_PRINTF(4, 5);

/* Writes any error as an <rpc-error>. One that has no tag is an operation-failed. */
void reply_failure(struct reply *reply, const GError *error);
