export class ApiClient {
  async request(): Promise<string[]> {
    return ["teapot"];
  }
}
