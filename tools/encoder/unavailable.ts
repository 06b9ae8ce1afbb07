/** The network or the disk keeps the encoder from being built. Unlike a fault in the repository, that need not stop a build. */
export class EncoderUnavailable extends Error {}
