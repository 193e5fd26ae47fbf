// Preloaded into the server, to keep what a power cut could undo. Before a write to a file below $SOAK_DATA, it appends
// the bytes that the write will cover to $SOAK_UNDO/INODE.undo, and a sync removes that file. SQLite writes with pwrite.
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void undo_path(char *path, int fd, const char *ending) {
  struct stat file;
  if (fstat(fd, &file)) file.st_ino = 0;
  snprintf(path, PATH_MAX, "%s/%lu%s", getenv("SOAK_UNDO"), (unsigned long)file.st_ino, ending);
}

static void keep(int fd, size_t length, off64_t offset) {
  char link_to_fd[64], file[PATH_MAX] = "", path[PATH_MAX];
  const char *folder = getenv("SOAK_DATA");
  snprintf(link_to_fd, sizeof link_to_fd, "/proc/self/fd/%d", fd);
  if (!folder || readlink(link_to_fd, file, PATH_MAX - 1) < 0 || strncmp(file, folder, strlen(folder))) return;
  // A second name finds the file after a rename, and keeps its inode from being used again.
  undo_path(path, fd, "");
  if (link(file, path) && access(path, F_OK)) return;

  int64_t *entry = calloc(1, 16 + length);
  entry[0] = offset;
  entry[1] = length;
  undo_path(path, fd, ".undo");
  int undo = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (pread64(fd, entry + 2, length, offset) < 0 || write(undo, entry, 16 + length) < 0) abort();
  close(undo);
  free(entry);
}

ssize_t pwrite64(int fd, const void *bytes, size_t length, off64_t offset) {
  keep(fd, length, offset);
  return syscall(SYS_pwrite64, fd, bytes, length, offset);
}

ssize_t pwrite(int fd, const void *bytes, size_t length, off_t offset) { return pwrite64(fd, bytes, length, offset); }

int fsync(int fd) {
  char path[PATH_MAX];
  if (syscall(SYS_fsync, fd)) return -1;
  undo_path(path, fd, ".undo");
  unlink(path);
  return 0;
}

int fdatasync(int fd) { return fsync(fd); }
