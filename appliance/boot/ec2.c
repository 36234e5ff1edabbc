/* EC2's instance metadata service, version 2. The router does not run yet, so the
 * management NIC borrows a lease for as long as the questions take. */
#include "appliance/boot/seed.h"
#include "appliance/machine.h"
#include "common/process.h"

#define SERVICE "http://169.254.169.254/latest/"
#define USER_DATA_FILE BOOT_DIR "/user-data"
#define CURL "curl", "--silent", "--show-error", "--fail", "--max-time", "20", "--retry", "3"

static bool ask(struct seed *seed, GError **error)
{
	g_autofree char *token = process_output(ARGV(CURL, "--request", "PUT", "--header",
	                                             "X-aws-ec2-metadata-token-ttl-seconds: 300",
	                                             SERVICE "api/token"),
	                                        error);
	if (!token)
		return false;

	g_autofree char *header = g_strconcat("X-aws-ec2-metadata-token: ", token, NULL);
	char *bytes;
	size_t size;

	/* An instance may have been given neither. */
	seed->meta_data = process_output(
		ARGV(CURL, "--header", header, SERVICE "meta-data/public-keys/0/openssh-key"),
		NULL);
	if (process_run(
		    ARGV(CURL, "--header", header, "--output", USER_DATA_FILE, SERVICE "user-data"),
		    NULL) &&
	    g_file_get_contents(USER_DATA_FILE, &bytes, &size, NULL))
		seed->user_data = g_bytes_new_take(bytes, size);
	return true;
}

bool seed_ask_ec2(struct seed *seed, const char *interface, GError **error)
{
	seed->source = "EC2's metadata";

	bool answered = process_run(ARGV("dhcpcd", "--config", "/dev/null", "--script", "/bin/true",
	                                 "--oneshot", "--ipv4only", "--noarp", "--nodelay",
	                                 "--noipv4ll", "--timeout", "60", interface),
	                            error) &&
	                ask(seed, error);

	process_run(ARGV("ip", "address", "flush", "dev", interface), NULL);
	process_run(ARGV("ip", "link", "set", "dev", interface, "down"), NULL);
	return answered;
}
