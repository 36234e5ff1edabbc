#include "common/error.h"

#include <errno.h>

static void set_error(GError **error, const char *cause, const char *format, va_list arguments)
{
	g_autofree char *message = g_strdup_vprintf(format, arguments);

	g_set_error(error, g_quark_from_static_string("savin"), 0, "%s%s%s", message,
	            cause ? ": " : "", cause ? cause : "");
}

bool fail(GError **error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	set_error(error, NULL, format, arguments);
	va_end(arguments);
	return false;
}

bool fail_errno(GError **error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	set_error(error, g_strerror(errno), format, arguments);
	va_end(arguments);
	return false;
}
