package dev.crib.feature.sync;

import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;

/** A file's content and mode, as git names them. */
record FileVersion(ObjectId blob, int mode) {
    static FileVersion of(byte[] content, boolean executable) {
        try (var hasher = new ObjectInserter.Formatter()) {
            return new FileVersion(
                    hasher.idFor(Constants.OBJ_BLOB, content),
                    (executable ? FileMode.EXECUTABLE_FILE : FileMode.REGULAR_FILE).getBits());
        }
    }

    static FileVersion parse(String text) {
        return new FileVersion(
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
