"""Protobuf's encoding (https://protobuf.dev/programming-guides/encoding), as far as int32s and blocks of bytes go.

The library stands between this and the network: what is read was written by it, and what is written it reads.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t


cdef enum:
    VARINT = 0
    EIGHT_BYTES = 1
    BLOCK = 2
    GROUP_START = 3
    GROUP_END = 4
    FOUR_BYTES = 5
    CAPACITY = 8192  # several times any position or score

cdef struct Reader:
    const uint8_t* at
    const uint8_t* end

cdef struct Field:
    int number, block_number  # the field's, under the name that suits its kind; the other is 0
    int32_t value
    Reader block

cdef struct Writer:
    int size
    uint8_t data[CAPACITY]


cdef inline uint64_t read_varint(Reader* reader) noexcept:
    cdef uint64_t value = 0, byte = 0x80
    cdef int shift = 0
    while byte & 0x80 and shift < 64 and reader.at < reader.end:
        byte = reader.at[0]
        value |= (byte & 0x7F) << shift
        reader.at += 1
        shift += 7
    return value


cdef inline Reader read_bytes(Reader* reader, uint64_t count) noexcept:
    cdef const uint8_t* start = reader.at
    reader.at += min(count, <uint64_t>(reader.end - start))
    return Reader(start, reader.at)


cdef inline bint read_field(Reader* reader, Field* field) noexcept:
    """The next varint or block, if there is one. Any other kind is a field that the library did not know."""
    cdef uint64_t tag, kind
    cdef int depth = 0
    while reader.at < reader.end:
        tag = read_varint(reader)
        kind = tag & 7
        field[0] = Field(0, 0, 0, Reader(reader.end, reader.end))
        if kind == VARINT:
            field.number, field.value = <int>(tag >> 3), <int32_t>read_varint(reader)
        elif kind == BLOCK:
            field.block_number, field.block = <int>(tag >> 3), read_bytes(reader, read_varint(reader))
        elif kind == GROUP_START or kind == GROUP_END:
            depth += 1 if kind == GROUP_START else -1
        else:
            read_bytes(reader, 8 if kind == EIGHT_BYTES else 4)
        if depth == 0 and (field.number or field.block_number):
            return True
    return False


cdef inline str text_of(Reader block):
    return (<const char*>block.at)[:block.end - block.at].decode("utf-8", "replace")


cdef inline void write_varint(Writer* writer, int64_t number) noexcept:
    cdef uint64_t value = <uint64_t>number
    while writer.size < CAPACITY:
        writer.data[writer.size] = (value & 0x7F) | (0x80 if value > 0x7F else 0)
        writer.size += 1
        value >>= 7
        if not value:
            return


cdef inline void write_int(Writer* writer, int field, int value) noexcept:
    if value:
        write_varint(writer, field << 3 | VARINT)
        write_varint(writer, value)


cdef inline int open_block(Writer* writer, int field) noexcept:
    """For a message, a text or a list of numbers. Two bytes are kept for its length."""
    write_varint(writer, field << 3 | BLOCK)
    write_varint(writer, 0x80)
    return writer.size


cdef inline void close_block(Writer* writer, int start) noexcept:
    writer.data[start - 2] = 0x80 | (writer.size - start) & 0x7F
    writer.data[start - 1] = (writer.size - start) >> 7


cdef inline void write_ascii(Writer* writer, int field, str text) noexcept:
    cdef int start = open_block(writer, field)
    cdef Py_UCS4 letter
    for letter in text:
        write_varint(writer, <int64_t>letter)
    close_block(writer, start)


cdef inline bytes written(const Writer* writer):
    if writer.size == CAPACITY:
        raise OverflowError("the message is too long")
    return (<const char*>writer.data)[:writer.size]
