/* Reads that a field task carries on while the game runs. */
#include <dn/file.h>

#include "saturn/drive.h"
#include "saturn/field.h"

/* The drive brings 3 sectors in a PAL field; more would only make a frame late. */
enum { BYTES_PER_FIELD = 4 * DN_SECTOR_SIZE };

/* The first in the queue is the one being read. */
static DnLoad *queue;
static DnReader reader;
static bool reading;

static void end(DnLoad *load, DnResult result)
{
    if (load == queue && reading) {
        dn_reader_close(&reader);
        reading = false;
    }
    DnLoad **link = &queue;
    while (*link != load)
        link = &(*link)->next;
    *link = load->next;
    DN_BARRIER();
    load->result = result;
}

static DnResult read_more(DnLoad *load)
{
    if (!reading) {
        DnResult result = dn_reader_open(&reader, load->file, load->offset, load->size);
        if (result != DN_OK)
            return result == DN_ERR_FULL ? DN_BUSY : result;
        reading = true;
    }
    uint32_t count;
    DnResult result =
        dn_reader_read_some(&reader, load->destination + load->done, BYTES_PER_FIELD, &count);
    load->done += count;
    return result == DN_OK && load->done < load->size ? DN_BUSY : result;
}

static void carry_on(void)
{
    DnResult result;
    while (queue && (result = read_more(queue)) != DN_BUSY)
        end(queue, result);
}

void dn_load_start(DnLoad *load, DnFile file, uint32_t offset, void *destination, uint32_t size)
{
    static DnFieldTask task = { .run = carry_on };
    dn_field_task_add(&task);

    dn_field_tasks_lock();
    DnLoad **link = &queue;
    while (*link) {
        if (*link == load)
            end(load, DN_ERR_CANCELLED);
        else
            link = &(*link)->next;
    }
    *load = (DnLoad){
        .file = file, .offset = offset, .size = size, .destination = destination, .result = DN_BUSY
    };
    *link = load;
    carry_on();
    dn_field_tasks_unlock();
}

DnResult dn_load_result(const DnLoad *load)
{
    DnResult result = load->result;
    DN_BARRIER();
    return result;
}

DnFixed dn_load_progress(const DnLoad *load)
{
    return load->size ? dn_fixed_div((DnFixed)load->done, (DnFixed)load->size) : DN_FIXED_ONE;
}

DnResult dn_load_wait(DnLoad *load)
{
    while (dn_load_result(load) == DN_BUSY) {
        dn_drive_wait();
        dn_field_tasks_lock();
        carry_on();
        dn_field_tasks_unlock();
    }
    return load->result;
}

void dn_load_cancel(DnLoad *load)
{
    dn_field_tasks_lock();
    if (load->result == DN_BUSY)
        end(load, DN_ERR_CANCELLED);
    dn_field_tasks_unlock();
}
