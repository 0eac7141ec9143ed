package dev.crib.base.system;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A socket whose every wait has a deadline, so that a frozen peer cannot hold anyone up. */
public final class Connection implements Closeable {
    private final SocketChannel channel;
    private final long deadline;
    private @Nullable Selector selector;

    public Connection(SocketChannel channel, Duration patience) throws IOException {
        this.channel = channel;
        this.deadline = System.nanoTime() + patience.toNanos();
        channel.configureBlocking(false);
    }

    public void write(ByteBuffer... parts) throws IOException {
        for (channel.write(parts);
                parts[0].hasRemaining() || parts[parts.length - 1].hasRemaining();
                channel.write(parts)) waitFor(SelectionKey.OP_WRITE);
    }

    public ByteBuffer readMessage() throws IOException {
        int length = read(Integer.BYTES).getInt();
        if (length < 0 || length > Protocol.MAX_PAYLOAD + (1 << 20)) throw new IOException("The message is too long");
        return read(length);
    }

    public ByteBuffer read(int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            int count = channel.read(bytes);
            if (count < 0) throw new EOFException("The other side has gone");
            if (count == 0) waitFor(SelectionKey.OP_READ);
        }
        return bytes.flip();
    }

    private void waitFor(int operation) throws IOException {
        long left = (deadline - System.nanoTime()) / 1_000_000;
        if (left <= 0) throw new SocketTimeoutException("No answer in time");
        if (selector == null) selector = Selector.open();
        channel.register(selector, operation);
        selector.select(left);
        selector.selectedKeys().clear();
    }

    @Override
    public void close() throws IOException {
        if (selector != null) selector.close();
        channel.close();
    }
}
