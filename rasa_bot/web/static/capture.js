// Runs on the audio thread: hands the microphone's sound on as 16-bit samples, about twenty times a second.
registerProcessor("capture", class extends AudioWorkletProcessor {
  chunk = new Int16Array(128 * Math.round(sampleRate / 20 / 128));
  filled = 0;

  process([[samples]]) {
    for (const sample of samples ?? []) {
      this.chunk[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === this.chunk.length) {
        this.port.postMessage(this.chunk.buffer.slice(0));
        this.filled = 0;
      }
    }
    return true;
  }
});
