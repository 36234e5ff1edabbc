#include "common/rpc_error.h"

static const struct {
	const char *name, *layer;
} tags[] = {
	[TAG_OPERATION_FAILED] = {"operation-failed", "application"},
	[TAG_ACCESS_DENIED] = {"access-denied", "protocol"},
	[TAG_INVALID_VALUE] = {"invalid-value", "protocol"},
	[TAG_LOCK_DENIED] = {"lock-denied", "protocol"},
	[TAG_MALFORMED_MESSAGE] = {"malformed-message", "rpc"},
	[TAG_MISSING_ELEMENT] = {"missing-element", "protocol"},
	[TAG_OPERATION_NOT_SUPPORTED] = {"operation-not-supported", "protocol"},
	[TAG_TOO_BIG] = {"too-big", "rpc"},
	[TAG_UNKNOWN_ELEMENT] = {"unknown-element", "protocol"},
};

typedef struct {
	char *subject;
} RpcErrorPrivate;

static void rpc_error_private_init(RpcErrorPrivate *details)
{
	details->subject = NULL;
}

static void rpc_error_private_copy(const RpcErrorPrivate *from, RpcErrorPrivate *to)
{
	to->subject = g_strdup(from->subject);
}

static void rpc_error_private_clear(RpcErrorPrivate *details)
{
	g_free(details->subject);
}

GQuark rpc_error_quark(void);
G_DEFINE_EXTENDED_ERROR(RpcError, rpc_error) // NOLINT: the casts are GLib's

bool refuse(GError **error, enum error_tag tag, const void *subject, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	GError *refusal = g_error_new_valist(rpc_error_quark(), tag, format, arguments);
	va_end(arguments);
	rpc_error_get_private(refusal)->subject = g_strdup(subject);
	g_propagate_error(error, refusal);
	return false;
}

void reply_failure(struct reply *reply, const GError *error)
{
	bool tagged = error->domain == rpc_error_quark();
	int tag = tagged ? error->code : TAG_OPERATION_FAILED;
	const char *subject = tagged ? rpc_error_get_private(error)->subject : NULL;

	reply_open(reply, "rpc-error");
	reply_text(reply, "error-type", tags[tag].layer);
	reply_text(reply, "error-tag", tags[tag].name);
	reply_text(reply, "error-severity", "error");
	reply_text(reply, "error-message", error->message);
	if (subject) {
		reply_open(reply, "error-info");
		reply_text(reply, tag == TAG_LOCK_DENIED ? "session-id" : "bad-element", subject);
		reply_close(reply);
	}
	reply_close(reply);
}
