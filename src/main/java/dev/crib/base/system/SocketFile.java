package dev.crib.base.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Where the socket is. A socket's path is limited to about 100 bytes, so under a long home it is linked from the store.
 */
public record SocketFile(Layout layout) {
    private static final int LONGEST_PATH = 100;

    public Path path() {
        return layout.state("socket");
    }

    UnixDomainSocketAddress address() throws IOException {
        if (fits()) return UnixDomainSocketAddress.of(path());
        Path target = Files.readSymbolicLink(path());
        // After a reboot anyone could make a folder of that name.
        if (!Files.getOwner(Io.parent(target), LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(Io.parent(path()))))
            throw new IOException("The socket is someone else's");
        return UnixDomainSocketAddress.of(target);
    }

    /** Only the holder of the service's lock may call this: it replaces any socket that is there. */
    public ServerSocketChannel listen() throws IOException {
        remove();
        Disk.createFolder(Io.parent(path()));
        Path target = fits()
                ? path()
                : Files.createTempDirectory(Path.of("/tmp"), "crib-").resolve("socket");
        var server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(target), 256);
        if (Disk.isPosix(target)) Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-------"));
        if (!fits()) Files.createSymbolicLink(path(), target);
        return server;
    }

    public void remove() throws IOException {
        if (Files.isSymbolicLink(path())) removeOutside(Files.readSymbolicLink(path()));
        Files.deleteIfExists(path());
    }

    /** Removes a socket that was made outside the store, with its folder. */
    public static void removeOutside(Path socket) {
        if (Io.name(Io.parent(socket)).startsWith("crib-") && socket.toFile().delete())
            Io.parent(socket).toFile().delete();
    }

    private boolean fits() {
        return path().toString().getBytes(UTF_8).length <= LONGEST_PATH;
    }
}
