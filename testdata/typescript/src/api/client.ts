export class ApiClient {
  constructor(private readonly base: string) {}

  async request<T>(path: string): Promise<T> {
    const response = await fetch(this.base + path);
    if (!response.ok) throw new Error(`request failed with status ${response.status}`);
    return (await response.json()) as T;
  }
}
