#include "emulator/netplay.h"

#include <gio/gio.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

typedef enum Command {
    COMMAND_FIELD = 0x00,
    COMMAND_NOTHING = 0x41,
    COMMAND_SET_PLAYERS = 0x43,
    COMMAND_PLAYERS_SET = 0x44,
    COMMAND_STATE = 0x80,
    COMMAND_SEND_STATE = 0x81,
    COMMAND_JOINED = 0xB0,
    COMMAND_SET_MEDIA = 0xD0,
} Command;

enum {
    COMMAND_HAS_PAYLOAD = 0x80,
    ALL_PORTS = 0x1FFF, /* Twelve pads and the console's buttons. */
    MAX_INPUT_SIZE = 128,
    MAX_PAYLOAD_SIZE = 64 << 20,
    ACCEPT_WAIT_MS = 50,
    MEDIA_TRAY_OPEN = 0,
    MEDIA_TRAY_CLOSED = 2,
};

struct Netplay {
    GSocket *listener;
    GSocketConnection *connection;
    gsize input_size;
    guint8 keyboard[MAX_INPUT_SIZE];
};

Netplay *netplay_new(gsize input_size, GError **error)
{
    g_assert(input_size <= MAX_INPUT_SIZE);
    g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_autoptr(GSocket) listener =
        g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
    if (!listener || !g_socket_bind(listener, address, FALSE, error) ||
        !g_socket_listen(listener, error))
        return NULL;
    Netplay *netplay = g_new0(Netplay, 1);
    netplay->listener = g_steal_pointer(&listener);
    netplay->input_size = input_size;
    return netplay;
}

guint16 netplay_port(const Netplay *netplay)
{
    g_autoptr(GSocketAddress) address = g_socket_get_local_address(netplay->listener, NULL);
    return g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(address));
}

void netplay_free(Netplay *netplay)
{
    g_clear_object(&netplay->connection);
    g_clear_object(&netplay->listener);
    g_free(netplay);
}

static gboolean receive(Netplay *netplay, void *data, gsize size)
{
    gsize received;
    return g_input_stream_read_all(g_io_stream_get_input_stream(G_IO_STREAM(netplay->connection)),
                                   data, size, &received, NULL, NULL) &&
           received == size;
}

static gboolean transmit(Netplay *netplay, const void *data, gsize size)
{
    return g_output_stream_write_all(
        g_io_stream_get_output_stream(G_IO_STREAM(netplay->connection)), data, size, NULL, NULL,
        NULL);
}

/* A packet is the ports' bytes, or a number in their place, and then the command. */
static gsize packet_size(const Netplay *netplay)
{
    return MAX(netplay->input_size, sizeof(guint32)) + 1;
}

static gboolean send_command(Netplay *netplay, Command command, guint32 number, const void *payload)
{
    guint8 packet[MAX_INPUT_SIZE + 1] = { 0 };
    memcpy(packet, &(guint32){ GUINT32_TO_LE(number) }, sizeof number);
    packet[packet_size(netplay) - 1] = command;
    return transmit(netplay, packet, packet_size(netplay)) &&
           (!payload || transmit(netplay, payload, number));
}

static GBytes *receive_payload(Netplay *netplay, gboolean present)
{
    guint32 size;
    if (!receive(netplay, &size, sizeof size))
        return NULL;
    size = present ? GUINT32_FROM_LE(size) : 0;
    if (size > MAX_PAYLOAD_SIZE)
        return NULL;
    g_autofree guint8 *data = g_malloc(size + 1);
    return receive(netplay, data, size) ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

/* Skips messages until one with the command `wanted`. `payload` may be NULL. */
static gboolean await(Netplay *netplay, Command wanted, GBytes **payload)
{
    for (;;) {
        guint8 message[1 + MAX_INPUT_SIZE];
        if (!receive(netplay, message, 1 + netplay->input_size))
            return FALSE;
        g_autoptr(GBytes) rest = NULL;
        if (message[0] == COMMAND_FIELD)
            memcpy(netplay->keyboard, message + 1, netplay->input_size);
        else if (!(rest = receive_payload(netplay, message[0] & COMMAND_HAS_PAYLOAD)))
            return FALSE;
        if (message[0] == wanted) {
            if (payload)
                *payload = g_steal_pointer(&rest);
            return TRUE;
        }
    }
}

/* Returns once Mednafen has carried out all that was sent. */
static gboolean synchronise(Netplay *netplay)
{
    return send_command(netplay, COMMAND_SET_PLAYERS, ALL_PORTS, NULL) &&
           await(netplay, COMMAND_PLAYERS_SET, NULL);
}

gboolean netplay_is_called(Netplay *netplay)
{
    return g_socket_condition_timed_wait(netplay->listener, G_IO_IN,
                                         ACCEPT_WAIT_MS * G_TIME_SPAN_MILLISECOND, NULL, NULL);
}

gboolean netplay_accept(Netplay *netplay)
{
    g_autoptr(GSocket) socket = g_socket_accept(netplay->listener, NULL, NULL);
    g_clear_object(&netplay->listener);
    if (!socket)
        return FALSE;
    g_socket_set_option(socket, IPPROTO_TCP, TCP_NODELAY, TRUE, NULL);
    netplay->connection = g_socket_connection_factory_create_connection(socket);
    g_autoptr(GBytes) login = receive_payload(netplay, TRUE);

    /* A client that has joined reports its keyboard before each field, and so also that the last
     * one is over. */
    const struct {
        guint32 ports, unused;
        char name[8];
    } player = { GUINT32_TO_LE(ALL_PORTS), 0, "Dione" };
    return login && send_command(netplay, COMMAND_JOINED, sizeof player, &player) &&
           synchronise(netplay);
}

gboolean netplay_run_field(Netplay *netplay, guint8 *input, gboolean hurry)
{
    /* Mednafen hurries when it finds another packet waiting. */
    guint8 packets[2 * (MAX_INPUT_SIZE + 1)] = { 0 };
    gsize size = packet_size(netplay);
    memcpy(packets, input, netplay->input_size);
    packets[2 * size - 1] = COMMAND_NOTHING;
    if (!transmit(netplay, packets, hurry ? 2 * size : size) ||
        !await(netplay, COMMAND_FIELD, NULL))
        return FALSE;
    memcpy(input, netplay->keyboard, netplay->input_size);
    return TRUE;
}

GBytes *netplay_save_state(Netplay *netplay)
{
    GBytes *state = NULL;
    if (send_command(netplay, COMMAND_SEND_STATE, 0, NULL))
        await(netplay, COMMAND_STATE, &state);
    return state;
}

gboolean netplay_load_state(Netplay *netplay, GBytes *state)
{
    return send_command(netplay, COMMAND_STATE, g_bytes_get_size(state),
                        g_bytes_get_data(state, NULL)) &&
           synchronise(netplay);
}

gboolean netplay_set_tray(Netplay *netplay, gboolean open)
{
    /* Drive, state, disc and side. */
    const guint32 media[] = { 0, GUINT32_TO_LE(open ? MEDIA_TRAY_OPEN : MEDIA_TRAY_CLOSED), 0, 0 };
    return send_command(netplay, COMMAND_SET_MEDIA, sizeof media, media);
}
