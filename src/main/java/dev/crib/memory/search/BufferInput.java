package dev.crib.memory.search;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;

/** Reads an index file from one buffer. Lucene's own class for buffers reads a lone one a byte at a time. */
final class BufferInput extends IndexInput implements RandomAccessInput {
    private final ByteBuffer bytes;
    private int at;

    BufferInput(String name, ByteBuffer bytes) {
        super(name);
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public byte readByte() {
        return bytes.get(at++);
    }

    @Override
    public short readShort() {
        return bytes.getShort(pass(Short.BYTES));
    }

    @Override
    public int readInt() {
        return bytes.getInt(pass(Integer.BYTES));
    }

    @Override
    public long readLong() {
        return bytes.getLong(pass(Long.BYTES));
    }

    @Override
    public void readBytes(byte[] into, int offset, int length) {
        bytes.get(pass(length), into, offset, length);
    }

    @Override
    public byte readByte(long position) {
        return bytes.get((int) position);
    }

    @Override
    public short readShort(long position) {
        return bytes.getShort((int) position);
    }

    @Override
    public int readInt(long position) {
        return bytes.getInt((int) position);
    }

    @Override
    public long readLong(long position) {
        return bytes.getLong((int) position);
    }

    @Override
    public void readBytes(long position, byte[] into, int offset, int length) {
        bytes.get((int) position, into, offset, length);
    }

    @Override
    public IndexInput slice(String name, long offset, long length) {
        return new BufferInput(name, bytes.slice((int) offset, (int) length));
    }

    @Override
    public long getFilePointer() {
        return at;
    }

    @Override
    public void seek(long position) {
        at = (int) position;
    }

    @Override
    public long length() {
        return bytes.limit();
    }

    @Override
    public void prefetch(long offset, long length) {}

    @Override
    public Optional<Boolean> isLoaded() {
        return Optional.empty();
    }

    @Override
    public void close() {}

    private int pass(int length) {
        at += length;
        return at - length;
    }
}
