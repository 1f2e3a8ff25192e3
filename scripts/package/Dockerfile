# The referee with every language that it builds. docs/guides/laptop.md has the commands.
# From the top of the source: docker build -t referee -f scripts/package/Dockerfile .
FROM debian:12-slim

# The packages come first, so that a change to the source does not fetch them again.
COPY scripts/packages /source/scripts/
RUN /source/scripts/packages install build languages && rm -rf /var/lib/apt/lists/*

# By name, so that no class and no results beside the source get into the image.
COPY Makefile README.md protocol.md /source/
COPY docs /source/docs
COPY engines /source/engines
COPY referee /source/referee
COPY scripts /source/scripts
COPY tests/fuzz/fuzz.mk /source/tests/fuzz/
RUN make -s -C /source -j"$(nproc)" install && rm -rf /source
# Without Landlock, only file modes keep a submission from running our engines.
RUN chmod go-rwx /usr/local/libexec/referee

ENV LANG=C.UTF-8
# Results go to a volume, because the sandbox does not hold on a folder shared with the laptop.
WORKDIR /work
VOLUME /work/results
EXPOSE 8080
CMD ["bash"]
