#include "link4/solver/table.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"

enum { HUGE_PAGE = 2 << 20, FIRST_BUCKETS = 1024 };

/* Reserves addresses only: the system supplies each page, zeroed, when it is first touched. */
static bool reserve(Table *table, size_t buckets)
{
    size_t bytes = buckets * sizeof(Bucket);
    void *mapping = mmap(NULL, bytes + HUGE_PAGE, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    char *start = (char *)mapping + -(uintptr_t)mapping % HUGE_PAGE;
    /* Huge pages speed up random reads but are slow to get, so a short search goes without. */
    madvise(start, HUGE_PAGE, MADV_NOHUGEPAGE);
    if (bytes > HUGE_PAGE)
        madvise(start + HUGE_PAGE, bytes - HUGE_PAGE, MADV_HUGEPAGE);
    table->mapping = mapping;
    table->mapping_bytes = bytes + HUGE_PAGE;
    table->buckets = (Bucket *)start;
    table->capacity = buckets;
    return true;
}

static void use_buckets(Table *table, size_t count)
{
    table->count = count;
    while (table->mask < count - 1)
        table->mask = 2 * table->mask + 1;
}

Table table_create(size_t bytes)
{
    Table table = {0};
    size_t buckets = (bytes < SIZE_MAX / 2 ? bytes : SIZE_MAX / 2) / sizeof(Bucket);
    while (buckets > FIRST_BUCKETS && !reserve(&table, buckets))
        buckets /= 2;
    if (!table.mapping) {
        table.capacity = buckets > 0 ? buckets : 1;
        table.buckets = allocate(table.capacity, sizeof(Bucket));
    }
    use_buckets(&table, table.capacity < FIRST_BUCKETS ? table.capacity : FIRST_BUCKETS);
    return table;
}

/* The seal shows that it is no file of the user's, which we would write over. */
static void *map_sealed(const char *path, size_t *bytes)
{
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return MAP_FAILED;
    int seals = fcntl(file, F_GET_SEALS);
    off_t size = seals > 0 && seals & F_SEAL_SHRINK ? lseek(file, 0, SEEK_END) : 0;
    void *mapping = MAP_FAILED;
    if (size >= (off_t)sizeof(Bucket)) {
        *bytes = (size_t)size;
        mapping = mmap(NULL, *bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    }
    close(file);
    return mapping;
}

/* It has its whole size at once, since growing would move keys under the other processes. */
void table_share(Table *table, const char *path)
{
    size_t bytes = 0;
    void *mapping = map_sealed(path, &bytes);
    if (mapping == MAP_FAILED)
        return;
    table_destroy(table);
    *table = (Table){.buckets = mapping,
                     .capacity = bytes / sizeof(Bucket),
                     .mapping = mapping,
                     .mapping_bytes = bytes};
    use_buckets(table, table->capacity);
}

void table_destroy(Table *table)
{
    if (table->mapping)
        munmap(table->mapping, table->mapping_bytes);
    else
        free(table->buckets);
}

/* The new bucket takes its keys from the one that has stood in for it so far. */
static void add_bucket(Table *table)
{
    size_t index = table->count++;
    if (index > table->mask)
        table->mask = 2 * table->mask + 1;
    Bucket *added = &table->buckets[index];
    Bucket *stand_in = &table->buckets[index & table->mask >> 1];
    *added = *stand_in;
    for (int slot = 0; slot < BUCKET_SLOTS; slot++) {
        bool has_moved = table_bucket(table, slot_read(added, slot).key) == added;
        slot_write(has_moved ? stand_in : added, slot, (TableSlot){0});
    }
}

void table_grow(Table *table, size_t buckets, bool in_a_hurry)
{
    for (; buckets > 0 && table->count < table->capacity; buckets--) {
        if (in_a_hurry && table->count % (HUGE_PAGE / sizeof(Bucket)) == 0)
            return;
        add_bucket(table);
    }
}
