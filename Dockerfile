# The runtime image's glibc must be at least as new as the builder's.
ARG BUILDER_IMAGE=rust:1.95-trixie
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian13:nonroot

FROM ${BUILDER_IMAGE} AS build
WORKDIR /build

# The dependencies get a layer of their own, which is reused until the manifest changes.
COPY .cargo .cargo
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && echo 'fn main() {}' > src/main.rs && cargo build --profile dist --locked && rm -r src

COPY migrations migrations
COPY src src
ARG REVISION=unknown
# Copied files keep their times, by which Cargo would take the empty program for the newer one.
RUN touch src/main.rs && BUILD_REVISION="$REVISION" cargo build --profile dist --locked \
    && mkdir -p /out/data && cp target/dist/noughts /out/

FROM ${RUNTIME_IMAGE}
COPY --from=build /out/noughts /usr/local/bin/noughts
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
# The default database is made here. Naming it in a variable would clash with NOUGHTS_DATABASE_URL_FILE.
WORKDIR /data

ENV NOUGHTS_HOST=0.0.0.0 \
    PORT=8080 \
    NOUGHTS_LOG_FORMAT=json
# By number, so that Kubernetes can see that it is not root.
USER 65532:65532
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=10s CMD ["/usr/local/bin/noughts", "health"]
ENTRYPOINT ["/usr/local/bin/noughts"]
