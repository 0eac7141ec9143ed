package dev.crib.memory.search;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Collection;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;

/**
 * Index files, mapped into memory and never flushed to the device: a damaged index is simply rebuilt. Lucene's own
 * mapped directory needs the foreign function API, which the image lacks. The collector unmaps the files, so a reader
 * never has to be closed.
 */
final class CacheDirectory extends NIOFSDirectory {
    private static final int WORTH_MAPPING = 16 << 10;

    CacheDirectory(Path folder) throws IOException {
        super(folder, NoLockFactory.INSTANCE);
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        try (var file = FileChannel.open(directory.resolve(name))) {
            long size = file.size();
            ByteBuffer bytes = size < WORTH_MAPPING
                    ? ByteBuffer.wrap(Channels.newInputStream(file).readAllBytes())
                    : file.map(FileChannel.MapMode.READ_ONLY, 0, size);
            return new BufferInput(name, bytes);
        }
    }

    @Override
    public void sync(Collection<String> names) {}

    @Override
    public void syncMetaData() {}
}
