package dev.crib.sync;

import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;

/** A file's content and mode, as git names them. */
record Version(ObjectId blob, int mode) {
    static Version of(byte[] content, boolean executable) {
        try (var hasher = new ObjectInserter.Formatter()) {
            return new Version(
                    hasher.idFor(Constants.OBJ_BLOB, content),
                    (executable ? FileMode.EXECUTABLE_FILE : FileMode.REGULAR_FILE).getBits());
        }
    }

    static Version parse(String text) {
        return new Version(
                ObjectId.fromString(text.substring(0, Constants.OBJECT_ID_STRING_LENGTH)),
                Integer.parseInt(text.substring(Constants.OBJECT_ID_STRING_LENGTH + 1), 8));
    }

    boolean isExecutable() {
        return FileMode.EXECUTABLE_FILE.equals(mode);
    }

    /** False for a link or a submodule, which are never written here. */
    boolean isFile() {
        return isExecutable() || FileMode.REGULAR_FILE.equals(mode);
    }

    @Override
    public String toString() {
        return blob.name() + ":" + Integer.toOctalString(mode);
    }
}
