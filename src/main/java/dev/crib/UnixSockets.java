package dev.crib;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import java.util.Random;

/**
 * The JDK sets up a secure random generator to name unnamed sockets. Crib has none, and every hook would pay for it.
 */
@TargetClass(className = "sun.nio.ch.UnixDomainSockets")
final class UnixSockets {
    private UnixSockets() {}

    @Substitute
    static Random getRandom() {
        return new Random();
    }
}
