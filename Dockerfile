# docker build -t match3 .
# docker run -p 8080:8080 -v match3:/data --read-only -e MATCH3_API_KEYS=... match3

ARG BUILDER_IMAGE=rust:1.95-bookworm

# The dependencies are built around empty sources, so this layer lasts until the manifest or the lock file changes.
FROM ${BUILDER_IMAGE} AS dependencies
WORKDIR /build
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src benches/engine benches/screening benches/service \
    && echo '//! Empty.' > src/lib.rs \
    && for main in src benches/engine benches/screening benches/service; do \
         printf '//! Empty.\nfn main() {}\n' > "$main/main.rs"; \
       done \
    && cargo build --release --locked --bin match3

FROM dependencies AS build
COPY migrations migrations
COPY examples/levels examples/levels
COPY examples/pieces examples/pieces
COPY web web
COPY src src
# Cargo compares file times, and the real sources may be older than the empty ones.
RUN touch src/lib.rs src/main.rs && cargo build --release --locked --bin match3
# All that the program needs at run time: the C libraries that it links, and roots for TLS to PostgreSQL.
RUN mkdir -p /runtime /volume/data \
    && cp --parents --dereference $(ldd target/release/match3 | grep -o '/[^ ]*') \
         /etc/ssl/certs/ca-certificates.crt /runtime \
    && install -D target/release/match3 /runtime/usr/local/bin/match3

FROM scratch
COPY --from=build /runtime/ /
# An empty image has no mkdir or chown. A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /volume/ /
# The user is a number, so that Kubernetes can check runAsNonRoot.
USER 65532:65532
# An address with no port takes it from PORT, or else uses 8080.
ENV MATCH3_LISTEN=0.0.0.0 \
    PATH=/usr/local/bin \
    DATABASE_URL=sqlite:///data/match3.db
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s CMD ["/usr/local/bin/match3", "health"]
ENTRYPOINT ["/usr/local/bin/match3"]
CMD ["serve"]
