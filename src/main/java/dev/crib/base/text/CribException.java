package dev.crib.base.text;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** A failure whose message is for a person: it names the cause and the next step. */
public final class CribException extends RuntimeException {
    public CribException(String message) {
        super(message);
    }

    public CribException(String message, Throwable cause) {
        super(message, cause);
    }

    /** One line for a person, whatever was thrown. */
    public static String describe(Throwable failure) {
        return Text.oneLine(
                switch (failure) {
                    case CribException known -> String.valueOf(known.getMessage());
                    case UncheckedIOException wrapper -> describe(requireNonNull(wrapper.getCause()));
                    case AccessDeniedException denied ->
                        "Permission denied: " + denied.getFile() + ". Check its owner and mode.";
                    case NoSuchFileException absent -> "No such file: " + absent.getFile() + ". Check the path.";
                    case FileAlreadyExistsException blocking ->
                        "A file is in the way: " + blocking.getFile() + ". Move it aside.";
                    case IOException other -> other.getMessage() + ". Check the disk and the path, then try again.";
                    default -> "Unexpected fault: " + failure + ". `crib status` names the log that has the details.";
                });
    }
}
