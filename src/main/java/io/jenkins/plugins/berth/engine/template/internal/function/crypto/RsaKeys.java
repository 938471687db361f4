package io.jenkins.plugins.berth.engine.template.internal.function.crypto;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.spec.RSAKeyGenParameterSpec;
import java.security.spec.RSAPrivateCrtKeySpec;
import java.util.concurrent.CompletableFuture;

/**
 * Makes RSA keys from the JDK's primes. Its own generator finds one prime after the other, and throws two in five away
 * as too small, which leaves it slower than Helm's.
 */
final class RsaKeys {
    private static final BigInteger EXPONENT = RSAKeyGenParameterSpec.F4;

    private RsaKeys() {}

    static PrivateKey generate(int bits, SecureRandom random) throws GeneralSecurityException {
        BigInteger firstStart = start(bits / 2, random);
        BigInteger secondStart = start(bits / 2, random);
        CompletableFuture<BigInteger> first = CompletableFuture.supplyAsync(() -> primeAfter(firstStart));
        BigInteger q = primeAfter(secondStart);
        BigInteger p = first.join();
        BigInteger belowP = p.subtract(BigInteger.ONE);
        BigInteger belowQ = q.subtract(BigInteger.ONE);
        BigInteger d = EXPONENT.modInverse(belowP.multiply(belowQ).divide(belowP.gcd(belowQ)));
        return KeyFactory.getInstance("RSA")
                .generatePrivate(new RSAPrivateCrtKeySpec(
                        p.multiply(q), EXPONENT, d, p, q, d.mod(belowP), d.mod(belowQ), q.modInverse(p)));
    }

    /** With their top two bits set, the product of two has all its bits. */
    private static BigInteger start(int bits, SecureRandom random) {
        return new BigInteger(bits, random).setBit(bits - 1).setBit(bits - 2);
    }

    private static BigInteger primeAfter(BigInteger start) {
        BigInteger prime = start.nextProbablePrime();
        return prime.mod(EXPONENT).equals(BigInteger.ONE) ? primeAfter(prime) : prime;
    }
}
