#include "appliance/requests/image.h"

#include "appliance/software/slots.h"
#include "common/accounts.h"
#include "common/error.h"
#include "common/file.h"
#include "common/process.h"

#define ISO_FILE SCRATCH_DIR "/savin.iso"
#define ISO_DIR SCRATCH_DIR "/iso"
#define SIGNATURE_FILE SCRATCH_DIR "/signature"
#define SIGNERS_FILE SCRATCH_DIR "/signers"
#define LAYER(name) SCRATCH_DIR "/layers/" name
#define PROTOCOLS "=http,https,ftp,tftp"
#define NAME_DIGITS 12
/* What comes before the cause when a fetch fails. */
#define PROGRAM_NAMES "^nsenter failed: (?:cat: |curl: \\(\\d+\\) )?"

static bool fetch(const struct request *request, const char *source, const char *file,
                  GError **error)
{
	g_autofree char *pid = g_strdup_printf("%d", request->caller);
	const char *const *copy = ARGV("nsenter", "--target", pid, "--mount", "cat", "--", source);
	const char *const *download =
		ARGV("nsenter", "--target", pid, "--mount", "--net", "--setuid",
	             G_STRINGIFY(NOBODY), "--setgid", G_STRINGIFY(NOBODY), "curl", "--silent",
	             "--show-error", "--fail", "--location", "--globoff", "--proto", PROTOCOLS,
	             "--connect-timeout", "30", "--speed-time", "60", "--url", source);
	g_autoptr(GError) trouble = NULL;

	if (process_run_between(*source == '/' ? copy : download, "/dev/null", file, &trouble))
		return true;

	g_auto(GStrv) parts = g_regex_split_simple(PROGRAM_NAMES, trouble->message, G_REGEX_RAW, 0);
	g_autofree char *cause = g_strjoinv("", parts);
	return fail(error, "cannot fetch it: %s", cause);
}

static bool verify_checksum(const char *expected, GError **error)
{
	g_autofree char *found = process_output(ARGV("sha256sum", ISO_FILE), error);

	if (!found)
		return false;
	found[strcspn(found, " ")] = '\0';
	return g_ascii_strcasecmp(found, expected) == 0 ||
	       fail(error, "the file's SHA-256 checksum is %s, not the one given", found);
}

static bool write_signers(const json_t *keys, GError **error)
{
	g_autoptr(GString) signers = g_string_new(NULL);
	const char *name;
	json_t *key;

	json_object_foreach((json_t *)keys, name, key)
		g_string_append_printf(signers, "owner %s\n", json_string_value(key));
	return file_write(SIGNERS_FILE, signers->str, 0600, error);
}

static bool verify_signature(struct request *request, const char *source, GError **error)
{
	g_autoptr(json_t) settings = settings_load(error);
	g_autofree char *beside = g_strconcat(source, ".sig", NULL);
	const json_t *keys = json_object_get(settings, "keys");

	if (!settings)
		return false;
	if (!json_object_size(keys)) {
		tell(request, "No signing key is installed, so no signature is asked for");
		return true;
	}
	tell(request, "Checking its signature");
	if (!fetch(request, beside, SIGNATURE_FILE, error)) {
		g_prefix_error(error,
		               "signing keys are installed, so the image needs a signature: ");
		return false;
	}
	return write_signers(keys, error) &&
	       (process_run_between(ARGV("ssh-keygen", "-Y", "verify", "-f", SIGNERS_FILE, "-I",
	                                 "owner", "-n", "savin", "-s", SIGNATURE_FILE),
	                            ISO_FILE, "/dev/null", NULL) ||
	        fail(error, "the image is not signed by any installed key, or has changed since"));
}

/* An image is named for its list of checksums, so the name vouches for every byte. */
static bool is_whole(const char *folder)
{
	g_autofree char *list = attribute_read(folder, "SHA256SUMS");
	g_autofree char *text = g_strconcat(list ?: "", "\n", NULL);
	g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);

	digest[NAME_DIGITS] = '\0';
	return g_str_has_suffix(folder, digest) && image_is_intact(folder);
}

static char *open_iso(GError **error)
{
	bool mounted = mount_on(ISO_FILE, ISO_DIR, "iso9660", "ro,loop", NULL);
	g_auto(GStrv) names = folder_names(ISO_DIR "/images", NULL);

	if (!mounted || g_strv_length(names) != 1 || !is_image_name(names[0])) {
		fail(error, "the file is not a Savin ISO, or is cut short");
		return NULL;
	}

	g_autofree char *folder = g_build_filename(ISO_DIR "/images", names[0], NULL);
	if (!is_whole(folder)) {
		fail(error, "the image is damaged: its checksums do not match");
		return NULL;
	}
	return g_steal_pointer(&folder);
}

char *image_fetch(struct request *request, const char *source, GError **error)
{
	const char *checksum = argument(request, "checksum");

	tell(request, "Fetching the image");
	if (!fetch(request, source, ISO_FILE, error) ||
	    (checksum && !verify_checksum(checksum, error)) ||
	    !verify_signature(request, source, error))
		return NULL;
	tell(request, "Checking its checksums");
	return open_iso(error);
}

static bool mount_layer(const char *folder, const char *file, const char *place, GError **error)
{
	g_autofree char *path = g_build_filename(folder, file, NULL);

	return mount_on(path, place, "squashfs", "ro,loop", error);
}

bool image_accepts_configuration(struct request *request, const char *folder, GError **error)
{
	tell(request, "Checking the configuration with that software");
	if (!folder_make(LAYER("input"), 0, 0, 0755, error) ||
	    !file_write(LAYER("input/current.conf"), argument(request, "configuration"), 0644,
	                error) ||
	    !mount_layer(folder, "debian.squashfs", LAYER("debian"), error) ||
	    !mount_layer(folder, "savin.squashfs", LAYER("savin"), error) ||
	    !mount_on("root", LAYER("root"), "overlay",
	              "lowerdir=" LAYER("input") ":" LAYER("savin") ":" LAYER("debian"), error))
		return false;
	if (process_run(ARGV("chroot", "--userspec=" G_STRINGIFY(NOBODY) ":" G_STRINGIFY(NOBODY),
	                     LAYER("root"), LIBEXEC_DIR "/savin-check", "/current.conf"),
	                error))
		return true;
	g_prefix_error(error, "that software cannot run the current configuration: ");
	return false;
}
