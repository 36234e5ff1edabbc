/* savin-gate: PAM runs it, as root, at each login. Its exit status is its verdict.
 *
 *   wrong   The password was wrong: counts that, and delays the answer.
 *   right   It was right: refuses a user who is locked out, just as slowly.
 *   admit   The user is known, by password or key: applies the connection limit. */
#include "common/channel.h"
#include "common/process.h"
#include "logging/client/send.h"
#include "mgmtd/gate/connections.h"
#include "mgmtd/login/failures.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>

#define FORGET_SECONDS 900
/* No account has this name. Sharing it keeps made-up names from filling the memory. */
#define UNKNOWN_USER "unknown user"

struct attempt {
	const json_t *policy;
	const char *user, *from;
	bool on_console;
};

static void tell(const struct attempt *attempt, const char *tag, int severity, const char *text)
{
	log_send(&(struct log_event){attempt->on_console ? "login" : "sshd", tag, "authorization",
	                             severity, text},
	         ARGV("username", attempt->user, "source-address", attempt->from));
}

static struct failures count_failure(const struct attempt *attempt)
{
	g_autofd int lock = open(FAILED_LOGINS_DIR, O_RDONLY | O_CLOEXEC);
	json_int_t lockout = json_get_integer(attempt->policy, "lockout_minutes") * 60;

	flock(lock, LOCK_EX);
	struct failures failures = failures_of(attempt->user);
	gint64 now = failures_now();
	if (failures.locked_until > now)
		return failures;
	if (!failures.count || now - failures.last > FORGET_SECONDS ||
	    failures.count >= json_get_integer(attempt->policy, "tries"))
		failures = (struct failures){.first = now};
	failures.last = now;
	if (++failures.count >= json_get_integer(attempt->policy, "tries") && lockout) {
		failures.locked_until = now + lockout;
		tell(attempt, "LIBJNX_LOGIN_ACCOUNT_LOCKED", LOG_WARNING,
		     "Account for user '{username}' has been locked out from logins");
	}
	failures_store(attempt->user, &failures);
	return failures;
}

static gint64 delay_after(const struct failures *failures, const json_t *policy)
{
	gint64 late = failures->count - json_get_integer(policy, "backoff_threshold") + 1;
	gint64 backoff = MAX(late, 0) * json_get_integer(policy, "backoff_seconds");
	gint64 rest =
		failures->first + json_get_integer(policy, "minimum_seconds") - failures_now();

	return failures->count >= json_get_integer(policy, "tries") ? MAX(backoff, rest) : backoff;
}

static bool take_wrong(const struct attempt *attempt)
{
	tell(attempt, attempt->on_console ? "LOGIN_FAILED" : "SSHD_LOGIN_FAILED", LOG_NOTICE,
	     "Login failed for user '{username}' from host '{source-address}'");

	struct failures failures = count_failure(attempt);
	g_usleep(delay_after(&failures, attempt->policy) * G_TIME_SPAN_SECOND);
	return false;
}

static bool take_right(const struct attempt *attempt)
{
	/* Otherwise anyone who reaches sshd could shut the owner out altogether. */
	bool exempt = attempt->on_console && g_str_equal(attempt->user, "root");

	if (!exempt && json_get_integer(attempt->policy, "lockout_minutes") &&
	    failures_of(attempt->user).locked_until > failures_now())
		return take_wrong(attempt);
	failures_clear(attempt->user);
	return true;
}

static bool admit(const struct attempt *attempt)
{
	const char *connection = g_getenv("SSH_CONNECTION");
	const char *port = connection ? strrchr(connection, ' ') : NULL;
	const json_t *row;
	size_t i;

	json_array_foreach(json_object_get(attempt->policy, "connection_limits"), i, row) {
		json_int_t limit = json_get_integer(row, "limit");

		if (limit && port &&
		    g_ascii_strtoll(port, NULL, 10) == json_get_integer(row, "port") &&
		    connections_to(json_get_integer(row, "port")) > limit) {
			tell(attempt, "SSHD_CONNECTION_LIMIT", LOG_WARNING,
			     "User '{username}' from host '{source-address}' is over the "
			     "connection limit");
			return false;
		}
	}
	return true;
}

int main(int argc, char **argv)
{
	g_autoptr(json_t) policy = json_load_file(LOGIN_POLICY, 0, NULL);
	const char *user = g_getenv("PAM_USER") ?: "", *step = argc == 2 ? argv[1] : "";
	/* A name that is no account's may be a password, typed too early. */
	struct attempt attempt = {policy, getpwnam(user) ? user : UNKNOWN_USER,
	                          g_getenv("PAM_RHOST") ?: "console",
	                          g_strcmp0(g_getenv("PAM_SERVICE"), "login") == 0};

	umask(022);
	bool passed = g_str_equal(step, "right")   ? take_right(&attempt)
	              : g_str_equal(step, "admit") ? admit(&attempt)
	                                           : take_wrong(&attempt);
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
